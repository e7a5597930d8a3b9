#pragma once

#include "editors/qt/common/graph_view.h"
#include "editors/qt/common/search_popup.h"
#include "editors/qt/common/shell.h"
#include "editors/qt/graph/graph_marks.h"

namespace skulk {

class Minimap;

/// What the canvases of trees and of charts share: marks, framing, the minimap, tooltips and export.
class GraphCanvas : public GraphView {
 public:
  GraphCanvas(Shell& shell, Handle graph);

  [[nodiscard]] virtual Rect bounds() const = 0;
  /// Empty for an element that the canvas does not show.
  [[nodiscard]] virtual Rect bounds_of(Handle element) const = 0;
  virtual void paint_graph(QPainter& painter, const Rect& area, const GraphMarks& marks) const = 0;

  [[nodiscard]] virtual std::string hint() const = 0;
  /// False if no gesture was under way.
  virtual bool cancel() = 0;
  virtual void select_all() = 0;
  virtual Result<> paste(std::string_view text) = 0;
  /// Offers what can be added, with this much of its name typed already.
  virtual void offer_additions(const QString& typed) = 0;

  /// Shows the selection, or else everything.
  virtual void frame();
  /// Whether what is selected is in view, and large enough to read.
  [[nodiscard]] bool shows_selection() const;
  /// Writes the graph as SVG or PNG, according to the file's extension.
  [[nodiscard]] Result<> export_picture(const Path& file) const;
  /// Shows a search popup at the mouse, or else by the selection.
  void offer(const QString& placeholder, std::vector<SearchChoice> choices, const QString& typed = {});

  const Handle graph;

 protected:
  [[nodiscard]] virtual Handle element_at(Vec2 point) const = 0;
  /// Where the graph begins, which is shown first if the whole would be too small to read.
  [[nodiscard]] virtual Vec2 beginning() const = 0;
  [[nodiscard]] virtual std::string tip_for(Handle element) const = 0;
  virtual void walk(glm::ivec2 direction) = 0;

  /// Call it after each new layout.
  void follow_layout();
  void show_selection();
  [[nodiscard]] Vec2 point_at(QPointF pixel) const { return to_vec(mapToScene(pixel.toPoint())); }
  static void paint_selection_box(QPainter& painter, Vec2 corner, Vec2 opposite);

  bool event(QEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void drawBackground(QPainter* painter, const QRectF& area) override;

  Shell& shell_;
  GraphMarks marks_;
  std::vector<Subscription> subscriptions_;
  bool follows_graph_ = true;  ///< The view fits itself to the graph, until the user moves it.

 private:
  void show_beginning();
  void refresh_marks();
  void follow_running_part();
  [[nodiscard]] Rect selected_bounds() const;

  Minimap* minimap_;
  bool marks_are_stale_ = true;
};

}  // namespace skulk
