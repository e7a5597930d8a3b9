#include "editors/qt/tree/tree_painter.h"

#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

constexpr double card_corner = 6;

void paint_pill(QPainter& painter, Vec2 centre, const std::string& text, Colour fill, Colour ink) {
  const QRectF area =
      qt(Rect::around(centre, {std::min(text_width(text) * 0.9F + 12, 150.0F), text_line_height}));
  painter.setPen(Qt::NoPen);
  painter.setBrush(qt(fill));
  painter.drawRoundedRect(area, 7, 7);
  paint_text(painter, area, text, {ink, 10, QFont::DemiBold, Qt::AlignHCenter});
}

void paint_words(QPainter& painter, const Card& card) {
  QRectF area = qt(card.box).adjusted(30, 4, -14, -4);
  const TextStyle label{colours::text, 12, QFont::DemiBold};
  const TextStyle sentence{card.label.empty() ? colours::text : colours::dim, 12,
                           card.order == 0 ? QFont::DemiBold : QFont::Normal};
  const QRectF for_label(
      area.topLeft(),
      QSizeF(area.width(), std::min<double>(area.height() - text_line_height, 2 * text_line_height)));
  const double label_height = paint_text(painter, for_label, card.label, label, true);
  const double spare =
      (area.height() - label_height -
       paint_text(painter, area.adjusted(0, label_height, 0, 0), card.sentence, sentence, true)) /
      2;
  paint_text(painter, for_label.translated(0, spare), card.label, label);
  paint_text(painter, area.adjusted(0, label_height, 0, 0).translated(0, spare), card.sentence, sentence);
  if (card.order > 0)
    paint_text(painter, QRectF(area.right() - 20, card.box.min.y, 30, text_line_height),
               std::to_string(card.order), {colours::faint, 9, QFont::Normal, Qt::AlignRight});
}

void paint_link(QPainter& painter, const TreeLayout& layout, const Card& card, bool runs) {
  QPen pen(qt(runs ? colours::hot : colours::faint, card.is_disabled ? 0.4F : 1), runs ? 3 : 1.5);
  const Vec2 from = layout.outlet(layout[card.parent]);
  if (shows_text(painter)) {
    painter.strokePath(link_path(layout, from, layout.inlet(card)), pen);
  } else {
    painter.setPen(QPen(pen.color(), 0));
    painter.drawLine(qt(from), qt(layout.inlet(card)));
  }
}

}  // namespace

Colour colour_of(NodeKind kind) {
  constexpr std::array by_kind{Colour{0x7fb2ff}, Colour{0xc7a6f0}, Colour{0xf0a070}, Colour{0x5ed3c4},
                               Colour{0xb6e05a}};
  return by_kind.at(static_cast<std::size_t>(kind));
}

QPainterPath link_path(const TreeLayout& layout, Vec2 from, Vec2 to) {
  // Along a rail just short of the child, so that long links keep clear of the cards between.
  constexpr float rail_distance = 26;
  const Vec2 rail = to - layout.onward() * rail_distance;
  const Vec2 turn = from + layout.onward() * glm::dot(rail - from, layout.onward());
  const Vec2 rounding = glm::clamp((rail - turn) / 2.0F, -8.0F, 8.0F);
  const Vec2 ahead = layout.onward() * glm::length(rounding);
  QPainterPath path(qt(from));
  path.lineTo(qt(turn - ahead));
  path.quadTo(qt(turn), qt(turn + rounding));
  path.lineTo(qt(rail - rounding));
  path.quadTo(qt(rail), qt(rail + ahead));
  path.lineTo(qt(to));
  return path;
}

void paint_card(QPainter& painter, const Project& project, const TreeLayout& layout, const Card& card,
                const GraphMarks::Mark& mark) {
  const Colour colour = card.order == 0 ? colours::dim : colour_of(card.kind);
  const QRectF area = qt(card.box).adjusted(0, 0, 0, card.is_badge ? -2 : 0);
  if (!shows_text(painter)) {
    painter.fillRect(area, mark.selected   ? qt(colours::white)
                           : mark.glow > 0 ? qt(colour_of(mark.status))
                                           : qt(colour, 0.6F));
    return;
  }
  paint_text(painter, qt(card.note).adjusted(4, 4, -4, -4), card.comment, {Colour{0xc9b978}, 11});
  paint_glow(painter, area, card_corner, mark);
  painter.setPen(Qt::NoPen);
  painter.setBrush(qt(colours::raised));
  painter.drawRoundedRect(area, card_corner, card_corner);
  painter.setBrush(qt(colour, card.is_badge ? 0.2F : 0.07F));
  painter.setPen(
      marked_pen(mark, QPen(qt(colour, 0.45F), 1, card.is_disabled ? Qt::DashLine : Qt::SolidLine)));
  painter.drawRoundedRect(area, card_corner, card_corner);
  const TypeDecl* type = project.type_of(card.node);
  icon(type != nullptr ? type->facts.icon
       : card.is_games ? "game"
                       : "unknown",
       colour)
      .paint(&painter,
             QRect(static_cast<int>(area.left()) + 7, static_cast<int>(area.center().y()) - 8, 17, 17));
  paint_words(painter, card);
  if (card.hidden > 0) {
    paint_pill(painter, layout.outlet(card), fmt::format("+{}", card.hidden), colour, colours::line);
  } else if (card.takes_children && !card.is_badge) {
    painter.setPen(QPen(qt(colours::sunken), 2));
    painter.setBrush(qt(colour));
    painter.drawEllipse(qt(layout.outlet(card)), 4.5, 4.5);
  }
  constexpr std::array status_words{"", "running", "succeeded", "failed", "skipped"};
  if (const Status told = mark.forced.value_or(mark.status);
      mark.forced || (mark.glow > 0 && !card.is_badge && (!card.takes_children || card.hidden > 0)))
    paint_pill(
        painter, card.box.max - Vec2(mark.forced ? 56 : 38, 0),
        fmt::format("{}{}", mark.forced ? "forced: " : "", status_words.at(static_cast<std::size_t>(told))),
        colour_of(told), colours::line);
  paint_corner_marks(painter, area, mark);
}

void paint_tree(QPainter& painter, const Project& project, const TreeLayout& layout, const Rect& area,
                const GraphMarks& marks) {
  // The running links last, since links that leave one parent overlap.
  for (const bool running : {false, true}) {
    for (const Card& card : layout.cards()) {
      if (marks[card.node].runs() == running && layout.has_link(card) &&
          card.box.joined(layout[card.parent].box).overlaps(area))
        paint_link(painter, layout, card, running);
    }
  }
  // Backwards, so that a badge's marks lie over its child.
  for (auto card = layout.cards().rbegin(); card != layout.cards().rend(); ++card) {
    if (!card->box.joined(card->note).overlaps(area)) continue;
    painter.setOpacity(card->is_disabled ? 0.45 : 1);
    if (!card->role.empty() && shows_text(painter)) {
      const Vec2 aside = layout.onward().y > 0 ? Vec2(0, -12) : Vec2(-text_width(card->role) / 2 - 8, 0);
      paint_pill(painter, layout.inlet(*card) + aside, card->role, colours::border, colours::text);
    }
    paint_card(painter, project, layout, *card, marks[card->node]);
  }
  painter.setOpacity(1);
}

}  // namespace skulk
