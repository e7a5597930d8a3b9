#pragma once

#include <unordered_map>

#include "core/assets/behaviour_lookup.h"
#include "editors/model/base/rect.h"

namespace skulk {

/// A state, a history or an <initial>, as it is drawn. All is in the chart's space.
struct StateShape {
  Handle element = Handle::none;
  Handle parent = Handle::none;
  const TypeDecl* type = nullptr;
  Rect box;
  Vec2 origin{};  ///< What the stored places of its children are relative to.
  std::string title;
  std::vector<std::string> lines;  ///< Text lines for its tree, its actions and its targetless transitions.
  bool has_children = false;
  bool has_tree = false;
  bool is_initial = false;  ///< It gets a marker, unless an <initial> points to it.

  static constexpr float title_height = 28;
  [[nodiscard]] bool is_round() const { return type != &state_type && type != &parallel_type; }
  [[nodiscard]] Rect header() const {
    return is_round()
               ? box
               : Rect::sized(box.min, {box.size().x,
                                       title_height + text_line_height * static_cast<float>(lines.size())});
  }
  /// The box for a round shape's name. `marker` gives the box for the initial marker.
  [[nodiscard]] Rect caption() const {
    return Rect::around({box.centre().x, box.max.y + 10}, {text_width(title) + 8, 16});
  }
  [[nodiscard]] Rect marker() const {
    return Rect::sized({box.min.x - 24, box.min.y + (is_round() ? box.size().y / 2 - 6 : 8)}, {24, 12});
  }
};

/// A transition, to one of its targets.
struct Arrow {
  Handle transition = Handle::none;
  Handle from = Handle::none;
  Handle to = Handle::none;
  std::vector<Vec2> points;
  std::vector<std::string> lines;
  int priority = 0;  ///< From 1. Zero if it is its state's only transition.
  Rect label;
  Vec2 anchor{};  ///< The point of the line that the label belongs to.
};

class ChartLayout {
 public:
  /// Without `keeps_places`, stored positions are ignored. Edges whose states have not moved since `earlier`
  /// keep their routes, which makes a drag quick and steady.
  ChartLayout(const Project& project, Handle chart, bool keeps_places = true,
              const ChartLayout* earlier = nullptr);

  /// A parent comes before its children.
  [[nodiscard]] const std::vector<StateShape>& states() const { return states_; }
  [[nodiscard]] const std::vector<Arrow>& edges() const { return edges_; }
  [[nodiscard]] const StateShape* find(Handle state) const;
  [[nodiscard]] const StateShape& operator[](Handle state) const { return states_[indices_.at(state)]; }
  [[nodiscard]] Rect bounds() const { return bounds_; }
  /// The bounds of a state or a transition. Empty for anything else.
  [[nodiscard]] Rect bounds_of(Handle element) const;

  /// The innermost state at a point.
  [[nodiscard]] Handle state_at(Vec2 point) const;
  [[nodiscard]] const Arrow* edge_at(Vec2 point) const;

 private:
  std::size_t add_shape(const Project& project, Handle element, bool keeps_places);
  /// Positions a state's children relative to its origin, and returns their bounds.
  Rect add_children(const Project& project, Handle parent, bool keeps_places);
  void add_edges(const Project& project, bool keeps_places);
  void keep_ways(const ChartLayout& earlier);

  std::vector<StateShape> states_;
  std::unordered_map<Handle, std::size_t> indices_;
  std::vector<Arrow> edges_;
  std::shared_ptr<const IdIndex> ids_;
  Rect bounds_;
};

/// The child that a state or a chart starts in, or a state deeper inside. Handle::none for a parallel one.
Handle initial_state_of(const Project& project, Handle parent, const IdIndex& states);

}  // namespace skulk
