#include "editors/model/chart/chart_controller.h"

#include <algorithm>

#include "editors/compiler/project/report.h"

namespace skulk {

namespace {

constexpr float chart_grid = 10;

Vec2 snapped(Vec2 point) {
  return glm::round(point / chart_grid) * chart_grid;
}

}  // namespace

ChartController::ChartController(const Project& project, History& history, Selection& selection, Handle chart)
    : chart(chart),
      project_(project),
      history_(history),
      selection_(selection),
      layout_(project, chart),
      subscription_(history.changed.subscribe([this](const Changes& changes, ChangeCause cause) {
        if (cause != ChangeCause::preview) {
          held_ = {};
          before_.reset();
        }
        if (std::ranges::none_of(changes, [&](const Change& change) {
              return project_.elements().is_within(change.handle, this->chart);
            }))
          return;
        layout_ = {project_, this->chart, true, before_ ? &*before_ : nullptr};
        layout_changed();
      })) {}

ChartController::Grip ChartController::grip_at(Vec2 point) const {
  constexpr float reach = 7;
  for (const Arrow& edge : layout_.edges()) {
    if (selection_.contains(edge.transition) && glm::distance(point, edge.points.back()) < reach + 3)
      return {Gesture::retarget, edge.transition, edge.to};
  }
  for (const StateShape& state : layout_.states()) {
    for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
      if (!state.is_round() && glm::distance(point, state.box.min + corner * state.box.size()) < reach + 2)
        return {Gesture::resize, state.element, Handle::none, corner};
    }
  }
  if (const Arrow* edge = layout_.edge_at(point)) return {Gesture::none, edge->transition};
  for (auto state = layout_.states().rbegin(); state != layout_.states().rend(); ++state) {
    if (!state->box.grown(reach).contains(point)) continue;
    const bool is_on_outline = !state->box.grown(state->is_round() ? -3 : -reach).contains(point);
    if (is_on_outline && state->type != &final_type) return {Gesture::connect, state->element};
    // The inside of a state that holds others is canvas, unless it is selected.
    const bool is_canvas =
        state->has_children && !state->header().contains(point) && !selection_.contains(state->element);
    return {is_canvas ? Gesture::box : Gesture::move, state->element};
  }
  return {Gesture::box};
}

void ChartController::press(Vec2 point, bool extends_selection) {
  cancel();
  pressed_ = start_ = pointer_ = point;
  extends_selection_ = extends_selection;
  held_ = grip_at(point);
  if (held_.gesture == Gesture::retarget)
    start_ = std::ranges::find(layout_.edges(), held_.element, &Arrow::transition)->points.front();
  if (held_.gesture == Gesture::box) return;
  if (extends_selection) {
    selection_.toggle(std::exchange(held_, {}).element);
  } else if (!selection_.contains(held_.element) || held_.gesture != Gesture::move) {
    selection_.set({held_.element});
  }
}

Handle ChartController::parent_at(const ChartLayout& layout, Vec2 point, const TypeDecl* child,
                                  std::span<const Handle> moving) const {
  Handle parent = chart;
  for (const StateShape& state : layout.states()) {
    bool is_moving = false;
    for (const StateShape* above = &state; above != nullptr; above = layout.find(above->parent))
      is_moving = is_moving || std::ranges::count(moving, above->element) > 0;
    if (!is_moving && state.box.contains(point) && can_hold_state(state.type, child)) parent = state.element;
  }
  return parent;
}

void ChartController::preview_move() {
  const StateShape& held = (*before_)[held_.element];
  const Vec2 offset = snapped(held.box.min + pointer_ - pressed_) - held.box.min;
  drop_parent_ = held.type == &initial_type ? held.parent : parent_at(*before_, pointer_, held.type, moving_);
  history_.preview("Move state", [&](Transaction& edit) {
    store_layout(edit, *before_);
    for (const Handle state : moving_) {
      const StateShape& shape = (*before_)[state];
      const bool follows = shape.parent == held.parent && shape.type != &initial_type &&
                           can_hold_state(project_.type_of(drop_parent_), shape.type);
      move_state(edit, *before_, state, offset, follows ? drop_parent_ : shape.parent);
    }
  });
}

void ChartController::preview_resize() {
  constexpr Vec2 least(70, 40);
  const Rect old = (*before_)[held_.element].box;
  const Vec2 corner = snapped(pointer_);
  const Rect box{glm::mix(glm::min(corner, old.max - least), old.min, held_.corner),
                 glm::mix(old.max, glm::max(corner, old.min + least), held_.corner)};
  history_.preview("Resize state", [&](Transaction& edit) {
    store_layout(edit, *before_);
    resize_state(edit, *before_, held_.element, box);
  });
}

void ChartController::move(Vec2 point) {
  constexpr float drag_threshold = 6;
  pointer_ = point;
  moved_ = held_.gesture != Gesture::none && (moved_ || glm::distance(point, pressed_) > drag_threshold);
  if (gesture() == Gesture::move || gesture() == Gesture::resize) {
    if (!before_) {
      moving_ = selected_states();
      before_ = layout_;
    }
    gesture() == Gesture::move ? preview_move() : preview_resize();
  }
  gesture_changed();
}

Handle ChartController::release() {
  const Grip held = held_;
  const Gesture finished = gesture();
  const Handle target = hot_state();
  if (finished == Gesture::move || finished == Gesture::resize) history_.commit_preview();
  cancel();
  if (finished == Gesture::box) {
    std::vector<Handle> states = extends_selection_ ? selection_.handles() : std::vector<Handle>();
    for (const StateShape& state : layout_.states()) {
      if (Rect::between(pressed_, pointer_).contains(state.box)) states.push_back(state.element);
    }
    selection_.set(states);
  } else if (finished == Gesture::none && (held.gesture == Gesture::box || held.gesture == Gesture::move)) {
    extends_selection_&& held.element != Handle::none ? selection_.toggle(held.element)
                                                      : selection_.set({held.element});
  } else if (finished == Gesture::retarget && target != Handle::none) {
    history_.apply("Change target",
                   [&](Transaction& edit) { retarget(edit, held.element, held.target, target); });
  }
  return finished == Gesture::connect ? connect(held.element, target) : Handle::none;
}

Handle ChartController::hot_state() const {
  if (gesture() == Gesture::move) return drop_parent_;
  if (gesture() != Gesture::connect && gesture() != Gesture::retarget)
    return gesture() == Gesture::none && offer() == Gesture::connect ? grip_at(pointer_).element
                                                                     : Handle::none;
  const Handle state = layout_.state_at(pointer_);
  if (state == Handle::none || layout_[state].type == &initial_type) return Handle::none;
  // The empty inside of a state that holds the source is canvas, on which a new state can go.
  const StateShape& shape = layout_[state];
  const bool is_canvas = gesture() == Gesture::connect && state != held_.element &&
                         project_.elements().is_within(held_.element, state) &&
                         shape.box.grown(-10).contains(pointer_) && !shape.header().contains(pointer_);
  return is_canvas ? Handle::none : state;
}

Handle ChartController::connect(Handle from, Handle to) {
  Handle transition = Handle::none;
  history_.apply("Add transition", [&](Transaction& edit) {
    if (to == Handle::none)
      to = add_state(edit, layout_, parent_at(layout_, pointer_, &state_type, {}), state_type,
                     snapped(pointer_));
    transition = add_transition(edit, from, to);
  });
  selection_.set({transition});
  return transition;
}

bool ChartController::cancel() {
  const bool was_under_way = std::exchange(held_, {}).gesture != Gesture::none;
  moved_ = false;
  if (before_) history_.cancel_preview();
  gesture_changed();
  return was_under_way;
}

Result<Handle> ChartController::add(const TypeDecl& type, Vec2 point) {
  const Handle parent = parent_at(layout_, point, &type, {});
  if (!can_hold_state(project_.type_of(parent), &type))
    return failure("a history belongs inside the state that it remembers; put it there");
  Handle state = Handle::none;
  history_.apply("Add " + lower_case(type.label()),
                 [&](Transaction& edit) { state = add_state(edit, layout_, parent, type, snapped(point)); });
  selection_.set({state});
  return state;
}

Vec2 ChartController::free_spot() const {
  const std::vector<Handle> states = selected_states();
  if (states.empty())
    return layout_.bounds().empty() ? Vec2(0)
                                    : Vec2(layout_.bounds().min.x + 94, layout_.bounds().max.y + 90);
  Vec2 spot = Vec2(layout_[states.back()].box.max.x + 170, layout_[states.back()].box.centre().y);
  const auto is_in_the_way = [&](const StateShape& other) {
    return !project_.elements().is_within(states.back(), other.element) &&
           other.box.grown(100).contains(spot);
  };
  while (std::ranges::any_of(layout_.states(), is_in_the_way)) spot.y += 40;
  return spot;
}

std::vector<Handle> ChartController::selected_states() const {
  std::vector<Handle> states;
  for (const StateShape& state : layout_.states()) {
    if (selection_.contains(state.element) &&
        (states.empty() || !project_.elements().is_within(state.element, states.back())))
      states.push_back(state.element);
  }
  return states;
}

void ChartController::wrap_selected(const TypeDecl& type) {
  Handle wrapper = Handle::none;
  history_.apply("Group states",
                 [&](Transaction& edit) { wrapper = wrap_states(edit, layout_, selected_states(), type); });
  selection_.set({wrapper});
}

void ChartController::nudge_selected(Vec2 offset) {
  history_.apply("Move state", [&](Transaction& edit) {
    store_layout(edit, layout_);
    for (const Handle state : selected_states())
      move_state(edit, layout_, state, offset, layout_[state].parent);
  });
}

void ChartController::lay_out_afresh() {
  history_.apply("Tidy layout",
                 [&](Transaction& edit) { store_layout(edit, ChartLayout(project_, chart, false), true); });
}

Result<> ChartController::paste(std::string_view text) {
  const std::vector<Handle> states = selected_states();
  Result<std::vector<Handle>> pasted;
  history_.apply("Paste", [&](Transaction& edit) {
    pasted = paste_states(edit, text, states.empty() ? chart : project_[states.back()].parent);
  });
  return pasted.map([&](const std::vector<Handle>& copies) { selection_.set(copies); });
}

void ChartController::walk(glm::ivec2 direction) {
  const auto title_of = [](const Rect& box) { return Vec2(box.centre().x, box.min.y); };
  const Rect from = selection_.empty() ? Rect() : layout_.bounds_of(selection_.handles().back());
  Handle best = from.empty() && !layout_.states().empty() ? layout_.states().front().element : Handle::none;
  float least = infinity;
  for (const StateShape& state : layout_.states()) {
    const Vec2 offset = title_of(state.box) - title_of(from);
    const float ahead = glm::dot(offset, Vec2(direction));
    const float cost = ahead + 2 * glm::length(offset - ahead * Vec2(direction));
    if (from.empty() || ahead <= 1 || cost >= least) continue;
    least = cost;
    best = state.element;
  }
  if (best != Handle::none) selection_.set({best});
}

void ChartController::select_next_transition() {
  if (selection_.empty() || !project_.elements().is_within(selection_.handles().back(), chart)) return;
  const Handle selected = selection_.handles().back();
  const Handle state = project_.type_of(selected) == &transition_type ? project_[selected].parent : selected;
  std::vector<Handle> round = children_of(project_, state, transition_type);
  round.insert(round.begin(), state);
  selection_.set({round[(static_cast<std::size_t>(std::ranges::find(round, selected) - round.begin()) + 1) %
                        round.size()]});
}

std::string ChartController::hint() const {
  switch (gesture()) {
    case Gesture::box: return "Release to select the states in the box.";
    case Gesture::move:
      return fmt::format("Release to leave it in {}. Escape cancels.",
                         drop_parent_ == chart ? "the top level" : describe(project_, drop_parent_));
    case Gesture::resize: return "Release to keep this size. Escape cancels.";
    case Gesture::connect:
      return "Release on a state to lead there, or on empty canvas to add one. Escape cancels.";
    case Gesture::retarget: return "Release on the new target. Escape cancels.";
    case Gesture::none: break;
  }
  switch (offer()) {
    case Gesture::move:
      return "Drag to move it, also into or out of a state. Double-click for its tree. Drag from its outline "
             "to make a transition.";
    case Gesture::resize: return "Drag to resize it.";
    case Gesture::connect: return "Drag to make a transition.";
    case Gesture::retarget: return "Drag to another target.";
    case Gesture::none: return "Click to edit the transition. Ctrl+Left and Ctrl+Right change its priority.";
    case Gesture::box: break;
  }
  return "Double-click or press Space to add a state. Drag a box to select, right mouse pans, the wheel "
         "zooms, F frames.";
}

}  // namespace skulk
