#pragma once

#include <QWidget>

#include "core/base/signal.h"

namespace skulk {

/// A share for each pair of two sweeps' values, as coloured cells.
class HeatGrid final : public QWidget {
 public:
  struct Content {
    std::string title;
    std::vector<std::string> columns;
    std::vector<std::string> rows;
    std::vector<double> shares;  ///< Row by row.
    std::size_t chosen = 0;
  };

  void plot(Content content);
  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] QRectF cell(std::size_t index) const;

  Signal<std::size_t> chosen;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  Content content_;
};

}  // namespace skulk
