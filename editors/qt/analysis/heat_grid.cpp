#include "editors/qt/analysis/heat_grid.h"

#include <QMouseEvent>
#include <QPainter>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

void HeatGrid::plot(Content content) {
  content_ = std::move(content);
  update();
}

QRectF HeatGrid::cell(std::size_t index) const {
  const QRectF field = QRectF(rect()).adjusted(52, 26, -8, -22);
  const QSizeF size(field.width() / static_cast<double>(content_.columns.size()),
                    field.height() / static_cast<double>(content_.rows.size()));
  const std::size_t row = index / content_.columns.size();
  return {field.topLeft() + QPointF(size.width() * static_cast<double>(index % content_.columns.size()),
                                    size.height() * static_cast<double>(row)),
          size};
}

void HeatGrid::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), qt(colours::sunken));
  const auto write = [&](const QRectF& box, int alignment, const std::string& text, const QColor& colour) {
    painter.setPen(colour);
    painter.drawText(box, alignment,
                     fontMetrics().elidedText(qt(text), Qt::ElideRight, static_cast<int>(box.width())));
  };
  write(QRectF(8, 4, width() - 16, 18), Qt::AlignVCenter, content_.title, qt(colours::text));
  const std::size_t across = content_.columns.size();
  for (std::size_t index = 0; index < content_.shares.size(); ++index) {
    const QRectF box = cell(index);
    // From orange through pale to blue, which those who are colour-blind can also read.
    const auto share = static_cast<float>(content_.shares[index]);
    const Vec3 colour =
        glm::mix(Vec3(0.93F), share < 0.5F ? Vec3(0.9F, 0.45F, 0.2F) : Vec3(0.3F, 0.58F, 0.95F),
                 std::abs(2 * share - 1));
    painter.fillRect(box.adjusted(1, 1, -1, -1), QColor::fromRgbF(colour.x, colour.y, colour.z));
    if (box.height() >= fontMetrics().height())
      write(box, Qt::AlignCenter, fmt::format("{:.0f}%", 100 * share), qt(colours::line));
    if (index % across == 0)
      write({0, box.top(), box.left() - 6, box.height()}, Qt::AlignRight | Qt::AlignVCenter,
            content_.rows[index / across], qt(colours::dim));
    if (index + across >= content_.shares.size())
      write({box.left(), box.bottom() + 3, box.width(), 16}, Qt::AlignCenter,
            content_.columns[index % across], qt(colours::dim));
  }
  painter.setPen(QPen(qt(colours::hot), 2));
  if (content_.chosen < content_.shares.size()) painter.drawRect(cell(content_.chosen));
}

void HeatGrid::mousePressEvent(QMouseEvent* event) {
  for (std::size_t index = 0; index < content_.shares.size(); ++index) {
    if (cell(index).contains(event->position())) return chosen(index);
  }
}

}  // namespace skulk
