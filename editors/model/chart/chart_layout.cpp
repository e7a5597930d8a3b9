#include "editors/model/chart/chart_layout.h"

#include <algorithm>

#include <fmt/format.h>

#include "editors/compiler/project/node_text.h"
#include "editors/model/chart/edge_router.h"
#include "editors/model/chart/editor_info.h"
#include "editors/model/chart/state_grid.h"

namespace skulk {

namespace {

constexpr float round_state_size = 30;

std::string actions_in_words(const Project& project, Handle holder) {
  std::vector<std::string> actions;
  for (const Handle action : project[holder].children) {
    if (project.type_of(action) != nullptr) actions.push_back(sentence_of(project, action));
  }
  return fmt::format("{}", fmt::join(actions, "; "));
}

/// On up to three lines, of which all but the first start with a space.
std::vector<std::string> wrap_label(std::string_view text) {
  constexpr float widest = 140;
  std::vector<std::string> lines;
  for (const std::string_view word : split(text, " ")) {
    if (lines.empty() || (lines.size() < 3 && text_width(lines.back()) + text_width(word) > widest))
      lines.emplace_back();
    lines.back().append(lines.size() == 1 && lines[0].empty() ? "" : " ").append(word);
  }
  return lines;
}

std::vector<std::string> transition_in_words(const Project& project, Handle transition) {
  const Element& element = project[transition];
  const std::string own_result = fmt::format("done.invoke.{}", project[element.parent].id());
  const std::map<std::string, std::string_view, std::less<>> results{
      {own_result, "tree is done"},
      {own_result + ".success", "tree succeeds"},
      {own_result + ".failure", "tree fails"}};
  std::vector<std::string_view> events = words_of(element, transition_type.event);
  for (std::string_view& event : events)
    event = results.contains(event) ? results.find(event)->second : event;
  std::vector<std::string> lines{fmt::format("{}", fmt::join(events, ", "))};
  if (const auto condition = element.text(transition_type.condition.name))
    lines.push_back(fmt::format("[{}]", fmt::join(split(*condition, blanks), " ")));
  if (const std::string actions = actions_in_words(project, transition); !actions.empty())
    lines.push_back("/ " + actions);
  std::vector<std::string> wrapped;
  for (const std::string& line : lines) std::ranges::move(wrap_label(line), std::back_inserter(wrapped));
  return wrapped;
}

std::vector<std::string> state_in_words(const Project& project, Handle state) {
  std::vector<std::string> lines;
  for (const Handle part : project[state].children) {
    const TypeDecl* type = project.type_of(part);
    const Element& element = project[part];
    if (type == &invoke_type)
      lines.insert(lines.begin(),
                   fmt::format("{} {}", invokes_tree(element) ? "runs" : "invokes",
                               element.text("src").value_or(element.text("srcexpr").value_or("…"))));
    if ((type == &on_entry_type || type == &on_exit_type) && !element.children.empty())
      lines.push_back((type == &on_entry_type ? "entry / " : "exit / ") + actions_in_words(project, part));
    if (type == &transition_type && !element.text(transition_type.target.name))
      lines.push_back(
          replace_all(fmt::format("on {}", fmt::join(transition_in_words(project, part), " ")), "  ", " "));
  }
  if (const auto motion = project[state].text(state_type.play.name))
    lines.insert(lines.begin(), fmt::format("plays {}", *motion));
  return lines;
}

std::vector<Handle> shapes_under(const Project& project, Handle parent) {
  std::vector<Handle> shapes = substates_of(project, parent);
  std::ranges::copy(children_of(project, parent, initial_type), std::back_inserter(shapes));
  return shapes;
}

/// The transitions among these siblings and all within them.
std::vector<Tie> ties_among(const Project& project, const IdIndex& ids, std::span<const Handle> siblings) {
  std::map<Handle, std::size_t> owners;
  for (std::size_t i = 0; i < siblings.size(); ++i) {
    for (const Handle inner : project.elements().subtree(siblings[i])) owners[inner] = i;
  }
  std::vector<Tie> ties;
  for (const auto& [element, from] : owners) {
    if (project[element].tag != transition_type.facts.tag) continue;
    for (const std::string_view target : words_of(project[element], transition_type.target)) {
      const auto to = owners.find(ids.find(target));
      const bool stays_inside = to != owners.end() && to->second == from &&
                                (project[element].parent != siblings[from] || to->first != siblings[from]);
      if (!stays_inside)
        ties.push_back({from, to == owners.end() ? from : to->second,
                        label_size({.lines = transition_in_words(project, element), .priority = 1}).x});
    }
  }
  return ties;
}

/// Where the line from a point inside a box to one outside it leaves the box.
Vec2 on_outline(const Rect& box, Vec2 inside, Vec2 outside) {
  float share = 1;
  for (const int axis : {0, 1}) {
    if (outside[axis] != inside[axis])
      share = std::min(share, ((outside[axis] > inside[axis] ? box.max : box.min)[axis] - inside[axis]) /
                                  (outside[axis] - inside[axis]));
  }
  return box.contains(outside) ? inside : glm::mix(inside, outside, share);
}

std::vector<Vec2> bent_by_hand(const StoredRoute& route, const Rect& from, const Rect& to) {
  if (route.corners.empty()) return {};
  const Vec2 start = from.min + from.size() * route.start.value_or(Vec2(0.5F));
  std::vector<Vec2> points{on_outline(from, start, start + route.corners.front())};
  for (const Vec2 corner : route.corners) points.push_back(start + corner);
  points.push_back(on_outline(to, to.min + to.size() * route.end.value_or(Vec2(0.5F)), points.back()));
  return points;
}

}  // namespace

Handle initial_state_of(const Project& project, Handle parent, const IdIndex& states) {
  if (project.type_of(parent) == &parallel_type) return Handle::none;
  std::vector<std::string_view> named = words_of(project[parent], state_type.initial);
  for (const Handle initial : children_of(project, parent, initial_type)) {
    for (const Handle transition : children_of(project, initial, transition_type))
      named = words_of(project[transition], transition_type.target);
  }
  if (!named.empty()) return states.find(named.front());
  for (const Handle child : substates_of(project, parent)) {
    if (project.type_of(child) != &history_type) return child;
  }
  return Handle::none;
}

ChartLayout::ChartLayout(const Project& project, Handle chart, bool keeps_places, const ChartLayout* earlier)
    : ids_(std::make_shared<IdIndex>(project, states_in(project, chart))) {
  add_children(project, chart, keeps_places);
  // So far, each is relative to its parent's origin.
  for (StateShape& state : states_) {
    const Vec2 origin = find(state.parent) != nullptr ? (*this)[state.parent].origin : Vec2(0);
    state.box = state.box.moved(origin);
    state.origin += origin;
    bounds_ = bounds_.joined(state.box).joined(state.marker()).joined(state.caption());
  }
  add_edges(project, keeps_places);
  if (earlier != nullptr) keep_ways(*earlier);
  route_edges(*this, edges_);
  place_labels(*this, edges_);
  for (const Arrow& edge : edges_) {
    bounds_ = bounds_.joined(edge.label);
    for (const Vec2 point : edge.points) bounds_ = bounds_.joined({point, point});
  }
}

std::size_t ChartLayout::add_shape(const Project& project, Handle element, bool keeps_places) {
  const std::size_t index = indices_[element] = states_.size();
  const TypeDecl* type = project.type_of(element);
  states_.push_back({.element = element,
                     .parent = project[element].parent,
                     .type = type,
                     .title = std::string(project[element].id()),
                     .has_tree = tree_run_by(project, element) != Handle::none});
  const bool is_round = states_[index].is_round();
  const Rect inside = is_round ? Rect() : add_children(project, element, keeps_places);
  StateShape& state = states_[index];
  if (!is_round) state.lines = state_in_words(project, element);
  state.has_children = !inside.empty();
  const float header = StateShape::title_height + text_line_height * static_cast<float>(state.lines.size());
  Vec2 least(text_width(state.title) + 48, header + 8);
  for (const std::string& line : state.lines)
    least.x = std::max(least.x, std::min(text_width(line) + 20, 230.0F));

  if (const auto stored = keeps_places ? stored_place(project, element) : std::nullopt) {
    state.origin = stored->origin;
    state.box = is_round ? Rect::around(stored->outline.centre(), Vec2(round_state_size))
                         : stored->outline.joined(Rect::sized(stored->outline.min, {0, least.y}));
    if (state.has_children)
      state.box = state.box.joined({inside.min - Vec2(12, header + 6), inside.max + 12.0F});
    state.box = state.box.moved(state.origin);
  } else {
    state.box = state.has_children ? Rect{inside.min - Vec2(46, header + 34), inside.max + Vec2(46, 40)}
                                   : Rect::sized({}, is_round ? Vec2(round_state_size) : Vec2(110, 54));
    if (!is_round) state.box.max = glm::max(state.box.max, state.box.min + glm::ceil(least));
  }
  return index;
}

Rect ChartLayout::add_children(const Project& project, Handle parent, bool keeps_places) {
  Rect covered;
  std::vector<Handle> unplaced;
  std::vector<Vec2> sizes;
  for (const Handle child : shapes_under(project, parent)) {
    const Rect box = states_[add_shape(project, child, keeps_places)].box;
    if (keeps_places && stored_place(project, child)) {
      covered = covered.joined(box);
    } else {
      unplaced.push_back(child);
      sizes.push_back(box.size());
    }
  }
  const Handle initial = initial_state_of(project, parent, *ids_);
  const std::vector<Handle> pointers = children_of(project, parent, initial_type);
  if (find(initial) != nullptr && pointers.empty()) states_[indices_[initial]].is_initial = true;
  if (unplaced.empty()) return covered;
  const auto first =
      static_cast<std::size_t>(std::ranges::find(unplaced, pointers.empty() ? initial : pointers[0]) -
                               unplaced.begin()) %
      unplaced.size();
  const std::vector<Vec2> corners = arrange_on_grid(sizes, ties_among(project, *ids_, unplaced), first);
  const Vec2 start = covered.empty() ? Vec2(0) : Vec2(covered.min.x, covered.max.y + 60);
  for (std::size_t i = 0; i < unplaced.size(); ++i) {
    StateShape& state = states_[indices_[unplaced[i]]];
    state.origin = start + corners[i] - state.box.min;
    state.box = state.box.moved(state.origin);
    covered = covered.joined(state.box);
  }
  return covered;
}

void ChartLayout::add_edges(const Project& project, bool keeps_places) {
  for (const StateShape& state : states_) {
    const std::vector<Handle> transitions = children_of(project, state.element, transition_type);
    int priority = 0;
    for (const Handle transition : transitions) {
      priority += transitions.size() > 1 ? 1 : 0;
      for (const std::string_view id : words_of(project[transition], transition_type.target)) {
        const StateShape* target = find(ids_->find(id));
        Arrow edge{transition,
                   state.element,
                   target != nullptr ? target->element : state.element,
                   {},
                   transition_in_words(project, transition),
                   priority};
        if (target == nullptr) edge.lines.push_back(fmt::format("→ {}?", id));
        if (target != nullptr && keeps_places)
          edge.points = bent_by_hand(stored_route(project, transition), state.box, target->box);
        edges_.push_back(std::move(edge));
      }
    }
  }
}

void ChartLayout::keep_ways(const ChartLayout& earlier) {
  const auto stands = [&](Handle state) {
    return earlier.find(state) != nullptr && earlier[state].box == (*this)[state].box;
  };
  std::map<std::pair<Handle, Handle>, const Arrow*> old;
  for (const Arrow& edge : earlier.edges_) old[{edge.transition, edge.to}] = &edge;
  for (Arrow& edge : edges_) {
    if (const auto found = old.find({edge.transition, edge.to});
        found != old.end() && stands(edge.from) && stands(edge.to))
      edge = *found->second;
  }
}

const StateShape* ChartLayout::find(Handle state) const {
  const auto found = indices_.find(state);
  return found == indices_.end() ? nullptr : &states_[found->second];
}

Rect ChartLayout::bounds_of(Handle element) const {
  Rect box = find(element) != nullptr ? (*this)[element].box : Rect();
  for (const Arrow& edge : edges_) {
    if (edge.transition == element)
      box = box.joined(edge.label).joined(Rect::between(edge.points.front(), edge.points.back()));
  }
  return box;
}

Handle ChartLayout::state_at(Vec2 point) const {
  const auto found = std::find_if(states_.rbegin(), states_.rend(),
                                  [&](const StateShape& state) { return state.box.contains(point); });
  return found == states_.rend() ? Handle::none : found->element;
}

const Arrow* ChartLayout::edge_at(Vec2 point) const {
  const Arrow* nearest = nullptr;
  float least = 6;
  for (const Arrow& edge : edges_) {
    if (edge.label.contains(point)) return &edge;
    for (std::size_t i = 1; i < edge.points.size(); ++i) {
      if (const float distance = distance_to_segment(point, edge.points[i - 1], edge.points[i]);
          distance < least) {
        least = distance;
        nearest = &edge;
      }
    }
  }
  return nearest;
}

}  // namespace skulk
