#include "editors/tree/node_card.h"

#include <QApplication>
#include <QPainter>

#include "editors/common/qt_values.h"
#include "editors/common/theme.h"
#include "editors/workbench/tree/node_text.h"
#include "editors/workbench/tree/tree_edits.h"
#include "editors/workbench/tree/tree_layout.h"

namespace skulk {

Colour colour_of(NodeKind kind) {
  switch (kind) {
    case NodeKind::control: return Colour{0x7fb2ff};
    case NodeKind::decorator: return Colour{0xc7a6f0};
    case NodeKind::condition: return Colour{0x5ed3c4};
    case NodeKind::action: break;
  }
  return Colour{0xf0a070};
}

Colour colour_of(Status status) {
  switch (status) {
    case Status::running: return colours::hot;
    case Status::success: return colours::success;
    case Status::failure: return colours::error;
    default: return colours::faint;
  }
}

QRectF card_rect(Vec2 centre) {
  return {qt(centre - node_card_size / 2.0F), qt(centre + node_card_size / 2.0F)};
}

QPainterPath link_path(QPointF from, QPointF to) {
  const QPointF bend(0, std::max(std::abs(to.y() - from.y()) * 0.6, 20.0));
  QPainterPath path(from);
  path.cubicTo(from + bend, to - bend, to);
  return path;
}

NodeCard::NodeCard(const Project& project, Handle node)
    : node_(node),
      title_(qt(node_title(project[node]))),
      summary_(qt(node_summary(project, node))),
      has_connector_(takes_children(project, node)) {
  const TypeDecl* type = project.type_of(node);
  const auto* node_type = dynamic_cast<const NodeType*>(type);
  colour_ = node_type != nullptr ? colour_of(node_type->kind) : colours::dim;
  icon_ = icon(type != nullptr ? type->facts.icon : "unknown", colour_);
  help_ =
      fmt::format("{}\n{}", (title_ + ' ' + summary_).toStdString(), type != nullptr ? type->facts.help : "");
}

void NodeCard::show_problems(const Diagnostics& problems) {
  problem_.reset();
  std::string tip = help_;
  for (const Diagnostic& problem : problems) {
    if (problem.element != node_) continue;
    if (problem_ != Severity::error) problem_ = problem.severity;
    tip += "\n\n" + problem.message;
  }
  setToolTip(as_tooltip(tip));
}

void NodeCard::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
  constexpr double corner = 7;
  const QRectF card = card_rect();
  painter->setPen(Qt::NoPen);
  if (glow > 0) {
    painter->setBrush(qt(colour_of(status), 0.22F * glow));
    painter->drawRoundedRect(card.adjusted(-6, -6, 6, 6), corner + 5, corner + 5);
  }
  painter->setBrush(qt(colours::raised));
  painter->drawRoundedRect(card, corner, corner);
  painter->setBrush(qt(colour_, 0.16F));
  painter->drawRoundedRect(QRectF(card.left() + 7, -15, 30, 30), 6, 6);
  icon_.paint(painter, QRect(static_cast<int>(card.left()) + 12, -10, 20, 20));

  painter->setBrush(Qt::NoBrush);
  painter->setPen(QPen(qt(colour_, 0.4F), 1));
  if (glow > 0) painter->setPen(QPen(qt(colour_of(status), 0.25F + 0.75F * glow), 2));
  if (selected) painter->setPen(QPen(qt(colours::accent), 2.5));
  painter->drawRoundedRect(card, corner, corner);

  const auto write = [&](const QString& text, double y, int pixels, QFont::Weight weight, Colour colour) {
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    const QRectF line(card.left() + 44, y - 10, card.width() - 49, 20);
    painter->setFont(font);
    painter->setPen(qt(colour));
    painter->drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                      QFontMetricsF(font).elidedText(text, Qt::ElideRight, line.width()));
  };
  write(title_, summary_.isEmpty() ? 0 : -9, 13, QFont::DemiBold, colours::text);
  write(summary_, 9, 11, QFont::Normal, colours::dim);

  if (has_connector_) {
    const double radius = connector_hot ? 7.5 : 4.5;
    painter->setPen(QPen(qt(colours::sunken), 2));
    painter->setBrush(qt(connector_hot ? colours::accent : colour_));
    painter->drawEllipse(QPointF(0, card.bottom()), radius, radius);
  }
  if (problem_) {
    const bool is_error = problem_ == Severity::error;
    painter->setPen(Qt::NoPen);
    painter->setBrush(qt(colours::sunken));
    painter->drawEllipse(card.topRight(), 10, 10);
    icon(is_error ? "error" : "warning", is_error ? colours::error : colours::warning)
        .paint(painter, QRect(card.topRight().toPoint() - QPoint(9, 9), QSize(18, 18)));
  }
}

}  // namespace skulk
