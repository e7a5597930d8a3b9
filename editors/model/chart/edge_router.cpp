#include "editors/model/chart/edge_router.h"

#include <algorithm>

namespace skulk {

namespace {

constexpr float stub_length = 18;
constexpr float port_spacing = 22;
// What a line pays, in pixels of length.
constexpr float stretch_price = 45;
constexpr float state_price = 900;  ///< For running through one.

struct Port {
  Vec2 place{};
  Vec2 outward{};
  float cost = 0;
};

/// At most six points.
struct Polyline {
  std::array<Vec2, 6> points{};
  std::size_t count = 0;
  bool doubles_back = false;

  void add(Vec2 point) {
    if (count > 0 && points[count - 1] == point) return;
    const float along =
        count > 1 ? glm::dot(point - points[count - 1], points[count - 1] - points[count - 2]) : 0;
    doubles_back = doubles_back || along < 0;
    points[along != 0 ? count - 1 : count++] = point;
  }
};

/// What a line or a label should not cover.
std::vector<Rect> furniture_of(const StateShape& state) {
  std::vector<Rect> boxes{state.has_children ? state.header() : state.box};
  if (state.is_initial) boxes.push_back(state.marker());
  if (state.is_round() && !state.title.empty()) boxes.push_back(state.caption());
  return boxes;
}

class Router {
 public:
  explicit Router(const ChartLayout& layout) : layout_(layout) {}

  void remember(const Arrow& edge) {
    for (std::size_t i = 1; i < edge.points.size(); ++i)
      drawn_.push_back(Rect::between(edge.points[i - 1], edge.points[i]));
    used_ports_[edge.from].push_back(edge.points.front());
    used_ports_[edge.to].push_back(edge.points.back());
  }

  void route(Arrow& edge) {
    const StateShape& from = layout_[edge.from];
    const StateShape& to = layout_[edge.to];
    lookup(from, to);
    best_cost_ = infinity;
    wanted_length_ = edge.lines.empty() ? 0 : 44;
    const std::vector<Port> ends = ports_of(to, from);
    const std::vector<Port> starts = ports_of(from, to);
    std::vector<std::tuple<float, std::size_t, std::size_t>> pairs;
    for (std::size_t start = 0; start < starts.size(); ++start) {
      for (std::size_t end = 0; end < ends.size(); ++end) {
        if (glm::distance(starts[start].place, ends[end].place) >= port_spacing - 1 || &from != &to)
          pairs.emplace_back(least_cost(starts[start], ends[end]), start, end);
      }
    }
    std::ranges::sort(pairs);
    // The less likely ones are worth trying only to get round a state.
    constexpr std::size_t likely_pairs = 14;
    for (std::size_t tried = 0; tried < pairs.size(); ++tried) {
      const auto [least, start, end] = pairs[tried];
      if (least >= best_cost_ || (tried >= likely_pairs && best_cost_ < least + state_price)) break;
      try_ports(starts[start], ends[end], least);
    }
    edge.points.assign(best_.points.begin(), best_.points.begin() + static_cast<std::ptrdiff_t>(best_.count));
    if (best_cost_ == infinity) edge.points = {from.box.min, to.box.max};
  }

 private:
  [[nodiscard]] bool lies_in(const StateShape& inner, const StateShape& outer) const {
    const StateShape* above = layout_.find(inner.parent);
    return above != nullptr && (above == &outer || lies_in(*above, outer));
  }

  void lookup(const StateShape& from, const StateShape& to) {
    const Rect near = from.box.joined(to.box).grown(160);
    obstacles_.clear();
    frames_.clear();
    lines_.clear();
    for (auto& channel : channels_) channel.clear();
    for (const StateShape& state : layout_.states()) {
      if (!state.box.overlaps(near)) continue;
      const bool is_crossed = lies_in(from, state) || lies_in(to, state);
      if (lies_in(from, state) && lies_in(to, state)) frames_.push_back(state.box);
      const bool is_end = &state == &from || &state == &to;
      const std::vector<Rect> furniture = furniture_of(state);
      if (!is_crossed) obstacles_.emplace_back(state.box.grown(is_end ? -1 : 6), state_price);
      if (is_crossed)
        obstacles_.emplace_back(
            Rect::sized(state.box.min, {text_width(state.title) + 44, state.header().size().y}), 220);
      for (const Rect& box : std::span(furniture).subspan(1)) obstacles_.emplace_back(box, 120);
      for (const int axis : {0, 1}) {
        for (const float side : {state.box.min[axis], state.box.max[axis]})
          channels_.at(axis).insert(channels_.at(axis).end(),
                                    {side - 30, side + 30, side - 16, side + 16, side - 44, side + 44});
      }
      if (is_crossed) borders_of(state.box);
    }
    constexpr std::size_t most_channels = 28;
    for (const int axis : {0, 1}) {
      std::vector<float>& channel = channels_.at(axis);
      const float middle = (from.box.centre()[axis] + to.box.centre()[axis]) / 2;
      std::ranges::sort(channel, {}, [&](float each) { return std::pair(std::abs(each - middle), each); });
      channel.erase(std::ranges::unique(channel).begin(), channel.end());
      channel.resize(std::min(channel.size(), most_channels));
    }
    std::ranges::copy_if(drawn_, std::back_inserter(lines_),
                         [&](const Rect& line) { return line.grown(1).overlaps(near); });
  }

  void borders_of(const Rect& box) {
    lines_.insert(lines_.end(), {{box.min, {box.max.x, box.min.y}},
                                 {box.min, {box.min.x, box.max.y}},
                                 {{box.min.x, box.max.y}, box.max},
                                 {{box.max.x, box.min.y}, box.max}});
  }

  /// On each side, the free places that are nearest to being in line with the other state.
  std::vector<Port> ports_of(const StateShape& state, const StateShape& other) {
    std::vector<Port> ports;
    const Rect& box = state.box;
    const std::vector<Vec2>& used = used_ports_[state.element];
    const float inside = lies_in(other, state) ? -1 : 1;
    for (const Vec2 side : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)}) {
      const int along = side.x == 0 ? 0 : 1;
      const float low = std::max(box.min[along], other.box.min[along]);
      const float high = std::min(box.max[along], other.box.max[along]);
      const float ideal =
          std::round(state.is_round() || high - low < port_spacing ? box.centre()[along] : (low + high) / 2);
      std::size_t found = 0;
      for (int step = 0; step < (state.is_round() ? 1 : 24) && found < 3; ++step) {
        const int places = step % 2 == 0 ? -step / 2 : (step + 1) / 2;
        Vec2 place = box.centre() + side * box.size() / 2.0F;
        place[along] =
            ideal + port_spacing / (box.size()[along] < 80 ? 1.5F : 1) * static_cast<float>(places);
        if (step > 0 && std::abs(place[along] - box.centre()[along]) > box.size()[along] / 2 - 8) continue;
        const bool is_taken =
            std::ranges::any_of(used, [&](Vec2 each) { return glm::distance(each, place) < 12; });
        if (is_taken && step > 0) continue;
        ports.push_back({place, side * inside, (is_taken ? 260.0F : 0) + 6.0F * static_cast<float>(step)});
        found += is_taken ? 0 : 1;
      }
    }
    return ports;
  }

  static float least_cost(const Port& start, const Port& end) {
    const Vec2 apart =
        glm::abs(end.place + end.outward * stub_length - start.place - start.outward * stub_length);
    const bool is_straight = start.outward == -end.outward && std::min(apart.x, apart.y) == 0;
    const int stretches = is_straight ? 1 : glm::dot(start.outward, end.outward) == 0 ? 2 : 3;
    return start.cost + end.cost + apart.x + apart.y + stretch_price * static_cast<float>(stretches);
  }

  void try_ports(const Port& start, const Port& end, float least) {
    const Vec2 a = start.place + start.outward * stub_length;
    const Vec2 b = end.place + end.outward * stub_length;

    for (const int axis : {0, 1}) {
      const auto through = [&](float channel) {
        const float detour =
            std::abs(channel - a[axis]) + std::abs(channel - b[axis]) - std::abs(a[axis] - b[axis]);
        if (least + detour >= best_cost_) return;
        Vec2 first = a;
        Vec2 second = b;
        first[axis] = second[axis] = channel;
        Polyline line;
        for (const Vec2 point : {start.place, a, first, second, b, end.place}) line.add(point);
        if (!line.doubles_back) consider(line, start.cost + end.cost);
      };
      for (const float channel : {std::round((a[axis] + b[axis]) / 2), a[axis], b[axis]}) through(channel);
      for (const float channel : channels_.at(axis)) through(channel);
    }
  }

  void consider(const Polyline& line, float cost) {
    float longest = 0;
    for (std::size_t i = 1; i < line.count; ++i) {
      const float length = glm::distance(line.points[i - 1], line.points[i]);
      cost += length + stretch_price * (length < 12 ? 2.0F : 1.0F);
      longest = std::max(longest, length);
    }
    cost += 3 * std::max(0.0F, wanted_length_ - longest);
    for (std::size_t i = 1; i < line.count && cost < best_cost_; ++i) {
      const Rect stretch = Rect::between(line.points[i - 1], line.points[i]);
      for (const auto& [box, price] : obstacles_) cost += box.overlaps(stretch) ? price : 0;
      for (const Rect& frame : frames_) cost += frame.contains(stretch) ? 0 : 300;
      for (const Rect& other : lines_) {
        if (!other.grown(7).overlaps(stretch)) continue;
        cost += (other.size().x == 0) == (stretch.size().x == 0) ? 240 : 45;
      }
    }
    if (cost >= best_cost_ || line.count < 2) return;
    best_cost_ = cost;
    best_ = line;
  }

  const ChartLayout& layout_;
  std::vector<Rect> drawn_;
  std::map<Handle, std::vector<Vec2>> used_ports_;
  // For the edge in hand.
  std::vector<std::pair<Rect, float>> obstacles_;
  std::vector<Rect> frames_;  ///< The states that hold both ends.
  std::vector<Rect> lines_;
  std::array<std::vector<float>, 2> channels_;
  float wanted_length_ = 0;
  Polyline best_;
  float best_cost_ = infinity;
};

void draw_straight(const ChartLayout& layout, std::span<Arrow> edges) {
  for (Arrow& edge : edges) {
    const Rect& from = layout[edge.from].box;
    const Rect& to = layout[edge.to].box;
    if (edge.points.empty())
      edge.points = {glm::clamp(to.centre(), from.min, from.max), glm::clamp(from.centre(), to.min, to.max)};
    edge.anchor = (edge.points[0] + edge.points[1]) / 2.0F;
    edge.label = Rect::around(edge.anchor, label_size(edge));
  }
}

class Labeller {
 public:
  Labeller(const ChartLayout& layout, std::span<const Arrow> edges) : edges_(edges) {
    for (const StateShape& state : layout.states())
      std::ranges::copy(furniture_of(state), std::back_inserter(taken_));
    for (const Arrow& edge : edges) taken_.push_back(edge.label);
  }

  void place(Arrow& edge) {
    const Vec2 size = label_size(edge);
    float least = infinity;
    // On the line if there is room, then beside it, and then ever further out.
    for (int ring = 0; ring < 5 || least == infinity; ++ring) {
      for (std::size_t i = 1; i < edge.points.size(); ++i) {
        for (const float share : {0.5F, 0.35F, 0.65F, 0.2F, 0.8F}) {
          const Vec2 anchor = glm::mix(edge.points[i - 1], edge.points[i], share);
          for (const Vec2 way : {Vec2(0, -1), Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0)}) {
            const Rect box = Rect::around(
                anchor + way * (ring == 0 ? Vec2(0)
                                          : size / 2.0F + 3.0F +
                                                14.0F * static_cast<float>((ring - 1) * (ring - 1))),
                size);
            const float cost = 26.0F * static_cast<float>(ring) + 30 * std::abs(share - 0.5F) -
                               std::min(glm::distance(edge.points[i - 1], edge.points[i]), 200.0F) / 12;
            if (cost < least && is_free(box) && cost + clutter(box, edge) < least) {
              least = cost + clutter(box, edge);
              edge.label = box;
              edge.anchor = anchor;
            }
            if (ring == 0) break;
          }
        }
      }
    }
    taken_.push_back(edge.label);
  }

 private:
  [[nodiscard]] bool is_free(const Rect& box) const {
    return std::ranges::none_of(
        taken_, [padded = box.grown(2)](const Rect& other) { return other.overlaps(padded); });
  }

  /// Of hiding other lines, or any line's end.
  [[nodiscard]] float clutter(const Rect& box, const Arrow& own) const {
    float cost = 0;
    for (const Arrow& edge : edges_) {
      cost += box.grown(10).contains(edge.points.back()) ? 110 : 0;
      for (std::size_t i = 1; i < edge.points.size() && &edge != &own; ++i)
        cost += Rect::between(edge.points[i - 1], edge.points[i]).overlaps(box) ? 45 : 0;
    }
    return cost;
  }

  std::span<const Arrow> edges_;
  std::vector<Rect> taken_;
};

}  // namespace

Vec2 label_size(const Arrow& edge) {
  float width = 0;
  for (const std::string& line : edge.lines) width = std::max(width, text_width(line) + 10);
  return {std::min(width, 200.0F) + (edge.priority > 0 ? 18.0F : 0.0F),
          text_line_height * static_cast<float>(std::max<std::size_t>(edge.lines.size(), 1)) + 3};
}

void route_edges(const ChartLayout& layout, std::span<Arrow> edges) {
  if (edges.size() > most_routed_lines) return draw_straight(layout, edges);
  Router router(layout);
  std::vector<Arrow*> open;
  for (Arrow& edge : edges) edge.points.empty() ? open.push_back(&edge) : router.remember(edge);
  // Short ones first, since long ones have more ways to go. Loops take what is left.
  std::ranges::stable_sort(open, {}, [&](const Arrow* edge) {
    return edge->from == edge->to
               ? infinity
               : glm::distance(layout[edge->from].box.centre(), layout[edge->to].box.centre());
  });
  for (Arrow* edge : open) {
    router.route(*edge);
    router.remember(*edge);
  }
}

void place_labels(const ChartLayout& layout, std::span<Arrow> edges) {
  Labeller labeller(layout, edges);
  for (Arrow& edge : edges) {
    if (edge.label.empty() && (!edge.lines.empty() || edge.priority > 0)) labeller.place(edge);
  }
}

}  // namespace skulk
