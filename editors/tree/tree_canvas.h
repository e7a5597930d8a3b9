#pragma once

#include <QDragEnterEvent>

#include "editors/common/graph_view.h"
#include "editors/common/shell.h"
#include "editors/tree/node_card.h"
#include "editors/workbench/tree/tree_controller.h"

namespace skulk {

/// Draws one behaviour tree, with the watched agent's activity while playing, and feeds its controller.
class TreeCanvas final : public GraphView {
 public:
  TreeCanvas(Shell& shell, Handle tree);

  void frame();
  /// Offers the palette at the mouse. Without a slot, the node goes on the selected one.
  void offer_nodes(std::optional<Slot> slot = {});
  /// Lights the cards up for an agent of the running level. False if it does not run this tree.
  bool show_activity(const PlaySession* play, Handle agent);

  TreeController controller;

 protected:
  void show_menu(QPoint position) override;
  void drawBackground(QPainter* painter, const QRectF& area) override;
  void drawForeground(QPainter* painter, const QRectF& area) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override { dragMoveEvent(event); }
  void dragMoveEvent(QDragMoveEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* /*event*/) override { controller.cancel(); }
  void dropEvent(QDropEvent* event) override;

 private:
  [[nodiscard]] Vec2 point_at(QPointF pixel) const;
  [[nodiscard]] QRectF area_of(bool only_selected) const;
  void rebuild();
  void show_marks();
  void draw_slot(QPainter& painter, Slot slot) const;

  Shell& shell_;
  std::map<Handle, std::unique_ptr<NodeCard>> cards_;
  bool follows_tree_ = true;  ///< Whether the whole tree is what was last framed.
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
