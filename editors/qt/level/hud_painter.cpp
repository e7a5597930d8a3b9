#include "editors/qt/level/hud_painter.h"

#include <QApplication>
#include <QPainterPath>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

class HudPainter {
 public:
  HudPainter(QPainter& painter, const Camera& camera)
      : painter_(painter), camera_(camera), view_(QPointF(), qt(camera.size)) {}

  void draw(const Overlay::Gauge& gauge) {
    const auto place = camera_.project(gauge.position);
    if (!place) return;
    const QRectF bar(qt(*place) - QPointF(15, 2), QSizeF(30, 5));
    draw_bar(bar, gauge.share, gauge.colour);
    if (gauge.sign.empty()) return;
    use_font(22, QFont::Black);
    QPainterPath sign;
    sign.addText(QPointF(bar.left() - 4 - width_of(qt(gauge.sign)), bar.bottom() + 4), painter_.font(),
                 qt(gauge.sign));
    painter_.strokePath(sign, QPen(qt(colours::line), 3));
    painter_.fillPath(sign, qt(gauge.colour));
  }

  /// Each rises until it is clear of the others, and no tail is drawn over a bubble.
  void draw(std::span<const Overlay::Bubble> bubbles) {
    use_font(12, QFont::DemiBold);
    std::vector<std::pair<QRectF, QString>> placed;
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(QColor(250, 248, 240));
    for (const Overlay::Bubble& bubble : bubbles) {
      const auto place = camera_.project(bubble.position);
      if (!place || !view_.contains(qt(*place))) continue;
      QRectF box = QFontMetricsF(painter_.font())
                       .boundingRect(QRectF(0, 0, 190, 200), Qt::TextWordWrap, qt(bubble.text))
                       .adjusted(-9, -5, 9, 5);
      const QPointF tip = qt(*place) - QPointF(0, 18);
      box.moveCenter(tip - QPointF(0, box.height() / 2 + 8));
      const auto is_in_the_way = [&](const auto& other) { return box.intersects(other.first); };
      for (auto other = placed.begin();
           (other = std::ranges::find_if(placed, is_in_the_way)) != placed.end();)
        box.moveBottom(other->first.top() - 3);
      painter_.drawPolygon(
          QPolygonF({tip, {tip.x() - 5, box.bottom() - 1}, {tip.x() + 5, box.bottom() - 1}}));
      placed.emplace_back(box, qt(bubble.text));
    }
    for (const auto& [box, text] : placed) {
      painter_.setPen(Qt::NoPen);
      painter_.drawRoundedRect(box, 8, 8);
      painter_.setPen(qt(colours::line));
      painter_.drawText(box.adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
    }
  }

  void draw(const Overlay::Hud& hud) {
    if (hud.wound > 0) {
      QRadialGradient edges(view_.center(), view_.width() * 0.6);
      edges.setColorAt(0.5, qt(colours::error, 0));
      edges.setColorAt(1, qt(colours::error, 0.5F * hud.wound));
      painter_.fillRect(view_, edges);
    }
    if (hud.darkness > 0) painter_.fillRect(view_, QColor(0, 0, 0, qRound(255 * hud.darkness)));
    if (hud.is_cinematic) return draw_bars(hud.notice);
    if (hud.has_crosshair) {
      painter_.setPen(qt(colours::line));
      painter_.setBrush(Qt::white);
      painter_.drawEllipse(view_.center(), 2.5, 2.5);
    }
    draw_meters(hud);
    draw_keys(hud.keys);
    use_font(14, QFont::DemiBold);
    if (!hud.goal.empty()) draw_caption(hud.goal, view_.topRight() + QPointF(-14, 14), Qt::AlignRight);
    use_font(19, QFont::Bold);
    if (!hud.notice.empty())
      draw_caption(hud.notice, {view_.center().x(), view_.height() * 0.2}, Qt::AlignHCenter);
    use_font(13, QFont::DemiBold);
    if (const auto place = hud.prompt ? camera_.project(hud.prompt_position) : std::nullopt) {
      const QRectF box(qt(*place) - QPointF(width_of(*hud.prompt) / 2, 30),
                       QSizeF(width_of(*hud.prompt), 28));
      draw_plate(box.adjusted(-5, 0, 0, 0));
      draw_key(*hud.prompt, box.left(), box.center().y());
    }
    if (!hud.result.empty()) draw_result(hud);
  }

 private:
  void use_font(int pixels, QFont::Weight weight) {
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    painter_.setFont(font);
  }

  [[nodiscard]] double width_of(const QString& text) const {
    return QFontMetricsF(painter_.font()).horizontalAdvance(text);
  }
  [[nodiscard]] double width_of(const Overlay::Hud::Key& key) const {
    return (key.first.empty() ? 0 : width_of(qt(key.first)) + 12) + width_of(qt(key.second)) + 17;
  }

  void draw_plate(const QRectF& box) {
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(qt(colours::line, 0.72F));
    painter_.drawRoundedRect(box, 7, 7);
  }

  void draw_bar(const QRectF& bar, float share, Colour colour) {
    painter_.setPen(QPen(qt(colours::line), 1));
    painter_.setBrush(qt(colours::border, 0.9F));
    painter_.drawRoundedRect(bar, 2, 2);
    painter_.setBrush(qt(colour));
    if (share > 0)
      painter_.drawRoundedRect(
          QRectF(bar.topLeft(), QSizeF(bar.width() * std::min(share, 1.0F), bar.height())), 2, 2);
  }

  void draw_caption(const std::string& text, QPointF top, Qt::Alignment side) {
    QRectF box = QFontMetricsF(painter_.font())
                     .boundingRect(QRectF(0, 0, view_.width() * 0.55, 300), Qt::TextWordWrap, qt(text))
                     .adjusted(-13, -7, 13, 7);
    box.moveTopRight(top + QPointF(side == Qt::AlignRight ? 0 : box.width() / 2, 0));
    draw_plate(box);
    painter_.setPen(Qt::white);
    painter_.drawText(box.adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, qt(text));
  }

  void draw_meters(const Overlay::Hud& hud) {
    constexpr double row = 32;
    use_font(12, QFont::DemiBold);
    const QRectF box(14, 14, 196, row * static_cast<double>(hud.meters.size()) + 12);
    if (!hud.meters.empty()) draw_plate(box);
    QRectF line(box.left() + 12, box.top() + 6, box.width() - 24, 16);
    for (const Overlay::Hud::Meter& meter : hud.meters) {
      painter_.setPen(Qt::white);
      painter_.drawText(line, Qt::AlignLeft, qt(meter.name));
      painter_.drawText(line, Qt::AlignRight, qt(meter.value));
      draw_bar({line.left(), line.bottom() + 1, line.width(), 9}, meter.share, meter.colour);
      line.translate(0, row);
    }
    double left = box.left();
    for (const auto& [name, colour] : hud.conditions) {
      const QRectF chip(left, box.bottom() + 6, width_of(qt(name)) + 20, 24);
      draw_plate(chip);
      painter_.setPen(qt(colour));
      painter_.drawText(chip, Qt::AlignCenter, qt(name));
      left = chip.right() + 6;
    }
  }

  void draw_key(const Overlay::Hud::Key& key, double left, double middle) {
    const QRectF cap(left, middle - 10, key.first.empty() ? 0 : width_of(qt(key.first)) + 12, 20);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(qt(colours::text));
    painter_.drawRoundedRect(cap, 4, 4);
    painter_.setPen(qt(colours::line));
    painter_.drawText(cap, Qt::AlignCenter, qt(key.first));
    painter_.setPen(Qt::white);
    painter_.drawText(QRectF(cap.right() + 5, cap.top(), 400, cap.height()), Qt::AlignVCenter,
                      qt(key.second));
  }

  /// In as many rows as they need.
  void draw_keys(std::span<const Overlay::Hud::Key> keys) {
    use_font(11, QFont::DemiBold);
    std::vector<std::pair<std::size_t, double>> rows{{0, 0}};
    for (const Overlay::Hud::Key& key : keys) {
      if (rows.back().first > 0 && rows.back().second + width_of(key) > view_.width() - 30)
        rows.emplace_back(0, 0);
      ++rows.back().first;
      rows.back().second += width_of(key);
    }
    double middle = view_.bottom() + 8 - 32 * static_cast<double>(rows.size());
    for (const auto& [count, width] : rows) {
      double left = view_.center().x() - width / 2;
      draw_plate({left - 6, middle - 15, width + 4, 30});
      for (const Overlay::Hud::Key& key : keys.first(count)) {
        draw_key(key, left, middle);
        left += width_of(key);
      }
      keys = keys.subspan(count);
      middle += 32;
    }
  }

  void draw_bars(const std::string& caption) {
    const QRectF bar(0, 0, view_.width(), view_.height() * 0.11);
    const QRectF lower = bar.translated(0, view_.height() - bar.height());
    painter_.fillRect(bar, Qt::black);
    painter_.fillRect(lower, Qt::black);
    use_font(18, QFont::DemiBold);
    painter_.setPen(Qt::white);
    painter_.drawText(lower.adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, qt(caption));
    use_font(12, QFont::DemiBold);
    painter_.setPen(qt(colours::dim));
    painter_.drawText(bar.adjusted(0, 0, -14, 0), Qt::AlignRight | Qt::AlignVCenter, "Enter skips");
  }

  void draw_result(const Overlay::Hud& hud) {
    const QRectF band(0, view_.height() * 0.2, view_.width(), 150);
    painter_.fillRect(band, qt(colours::line, 0.88F));
    use_font(42, QFont::Black);
    painter_.setPen(qt(hud.result_colour));
    painter_.drawText(band.adjusted(0, 12, 0, 0), Qt::AlignHCenter, qt(hud.result));
    use_font(16, QFont::DemiBold);
    painter_.setPen(Qt::white);
    painter_.drawText(band.adjusted(20, 72, -20, 0), Qt::AlignHCenter | Qt::TextWordWrap, qt(hud.verdict));
    use_font(12, QFont::Normal);
    painter_.setPen(qt(colours::dim));
    painter_.drawText(band.adjusted(0, 0, 0, -14), Qt::AlignHCenter | Qt::AlignBottom, qt(hud.afterwards));
  }

  QPainter& painter_;
  const Camera& camera_;
  QRectF view_;
};

}  // namespace

void paint_hud(QPainter& painter, const Camera& camera, const Overlay& overlay) {
  painter.save();
  HudPainter out(painter, camera);
  for (const Overlay::Gauge& gauge : overlay.gauges) out.draw(gauge);
  out.draw(overlay.bubbles);
  if (overlay.hud) out.draw(*overlay.hud);
  painter.restore();
}

}  // namespace skulk
