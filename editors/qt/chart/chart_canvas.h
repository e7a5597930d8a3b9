#pragma once

#include "editors/model/chart/chart_controller.h"
#include "editors/qt/graph/graph_pane.h"

namespace skulk {

/// Draws a state chart, and feeds its controller.
class ChartCanvas final : public GraphCanvas {
 public:
  ChartCanvas(Shell& shell, Handle chart);

  [[nodiscard]] Rect bounds() const override { return controller.layout().bounds(); }
  [[nodiscard]] Rect bounds_of(Handle element) const override {
    return controller.layout().bounds_of(element);
  }
  void paint_graph(QPainter& painter, const Rect& area, const GraphMarks& marks) const override;
  [[nodiscard]] std::string hint() const override { return controller.hint(); }
  bool cancel() override { return controller.cancel(); }
  void select_all() override { shell_.bench.selection.set(states_in(shell_.bench.project, graph)); }
  Result<> paste(std::string_view text) override { return controller.paste(text); }
  void offer_additions(const QString& typed) override;

  /// Offers the targets for a new transition from the selected state.
  void offer_targets();
  /// Offers the trees that the selected state could run.
  void offer_trees();

  ChartController controller;

 protected:
  [[nodiscard]] Handle element_at(Vec2 point) const override;
  [[nodiscard]] Vec2 beginning() const override { return bounds().min; }
  [[nodiscard]] std::string tip_for(Handle element) const override;
  void walk(glm::ivec2 direction) override { controller.walk(direction); }

  void show_menu(QPoint position) override;
  void drawForeground(QPainter* painter, const QRectF& area) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;

 private:
  void offer_states(Vec2 point, const QString& typed = {});
  void add(const TypeDecl& type, Vec2 point);
};

class ChartPane final : public GraphPane {
 public:
  ChartPane(Shell& shell, const Document& document) : GraphPane(shell, document) {
    fill_strip({"add-node", "frame", "tidy-chart"});
    show_page(new ChartCanvas(shell, root));
  }
};

}  // namespace skulk
