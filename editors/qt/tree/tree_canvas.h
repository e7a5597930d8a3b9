#pragma once

#include <QDragEnterEvent>

#include "editors/model/tree/tree_controller.h"
#include "editors/qt/graph/graph_canvas.h"

namespace skulk {

/// Draws one behaviour tree, and feeds its controller.
class TreeCanvas final : public GraphCanvas {
 public:
  TreeCanvas(Shell& shell, Handle tree);

  [[nodiscard]] Rect bounds() const override { return controller.layout().bounds(); }
  [[nodiscard]] Rect bounds_of(Handle element) const override;
  void paint_graph(QPainter& painter, const Rect& area, const GraphMarks& marks) const override;
  [[nodiscard]] std::string hint() const override { return controller.hint(); }
  bool cancel() override { return controller.cancel(); }
  void select_all() override;
  Result<> paste(std::string_view text) override { return controller.paste(text); }
  void offer_additions(const QString& typed) override;
  void frame() override;

  void offer_wrappers();
  void offer_replacements();
  void turn();

  TreeController controller;

 protected:
  [[nodiscard]] Handle element_at(Vec2 point) const override { return controller.layout().card_at(point); }
  [[nodiscard]] Vec2 beginning() const override { return controller.layout().cards().front().box.centre(); }
  [[nodiscard]] std::string tip_for(Handle element) const override;
  void walk(glm::ivec2 direction) override { controller.walk(direction); }

  void show_menu(QPoint position) override;
  void showEvent(QShowEvent* event) override;
  void drawForeground(QPainter* painter, const QRectF& area) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override { dragMoveEvent(event); }
  void dragMoveEvent(QDragMoveEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* /*event*/) override { controller.cancel(); }
  void dropEvent(QDropEvent* event) override;

 private:
  void offer_nodes(const QString& placeholder, std::size_t least_room,
                   const std::function<void(const NodeChoice&)>& chosen, const QString& typed = {});
  void offer_for(Slot slot);
  [[nodiscard]] std::optional<NodeChoice> dragged(const QDropEvent& event) const;
  void choose_direction();
  void draw_slot(QPainter& painter, Slot slot) const;
  void shade_abortable(QPainter& painter) const;

  bool has_direction_ = false;
};

}  // namespace skulk
