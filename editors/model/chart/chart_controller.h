#pragma once

#include "core/editing/history.h"
#include "editors/model/base/selection.h"
#include "editors/model/chart/chart_edits.h"

namespace skulk {

/// Handles the mouse and the keys for a chart's canvas. It has no UI dependency: points are in layout space.
class ChartController {
 public:
  enum class Gesture : std::uint8_t { none, box, move, resize, connect, retarget };

  ChartController(const Project& project, History& history, Selection& selection, Handle chart);

  [[nodiscard]] const ChartLayout& layout() const { return layout_; }

  void press(Vec2 point, bool extends_selection);
  void move(Vec2 point);
  /// Returns the transition that the gesture made, if any.
  Handle release();
  /// False if no gesture was under way.
  bool cancel();

  /// Adds a state inside the innermost state at `point` that can hold it.
  Result<Handle> add(const TypeDecl& type, Vec2 point);
  /// A spot for a new state: beside the selected state, or below the whole chart.
  [[nodiscard]] Vec2 free_spot() const;
  Handle connect(Handle from, Handle to);
  void wrap_selected(const TypeDecl& type);
  void nudge_selected(Vec2 offset);
  void lay_out_afresh();
  Result<> paste(std::string_view text);
  /// Selects the nearest state that lies that way.
  void walk(glm::ivec2 direction);
  /// Selects the selected state's first transition, or the selected transition's next.
  void select_next_transition();

  /// The selected states that lie in no other selected one.
  [[nodiscard]] std::vector<Handle> selected_states() const;
  /// The gesture that a press at the pointer would begin.
  [[nodiscard]] Gesture offer() const { return grip_at(pointer_).gesture; }
  /// The state whose outline would start a transition, or that the gesture would end on or in.
  [[nodiscard]] Handle hot_state() const;
  [[nodiscard]] Gesture gesture() const { return moved_ ? held_.gesture : Gesture::none; }
  /// Where the line that is being dragged starts.
  [[nodiscard]] Vec2 start() const { return start_; }
  [[nodiscard]] Vec2 pointer() const { return pointer_; }
  [[nodiscard]] std::string hint() const;

  const Handle chart;
  Signal<> layout_changed;
  Signal<> gesture_changed;

 private:
  struct Grip {
    Gesture gesture = Gesture::none;
    Handle element = Handle::none;
    Handle target = Handle::none;  ///< The target state of the edge whose end is held.
    Vec2 corner{};                 ///< Which corner of the state is being resized: 0 or 1 on each axis.
  };

  [[nodiscard]] Grip grip_at(Vec2 point) const;
  /// The state at `point` that could take the child. `layout` is the one from before the gesture.
  [[nodiscard]] Handle parent_at(const ChartLayout& layout, Vec2 point, const TypeDecl* child,
                                 std::span<const Handle> moving) const;
  void preview_move();
  void preview_resize();

  const Project& project_;
  History& history_;
  Selection& selection_;
  ChartLayout layout_;
  std::optional<ChartLayout> before_;  ///< The layout from before the drag, while one is being previewed.
  std::vector<Handle> moving_;
  Handle drop_parent_ = Handle::none;
  Grip held_;
  bool moved_ = false;
  bool extends_selection_ = false;
  Vec2 pressed_{};
  Vec2 start_{};
  Vec2 pointer_{};
  Subscription subscription_;
};

}  // namespace skulk
