#include "runtime/systems/gameplay/spatial_query.h"

#include <algorithm>

#include "runtime/systems/gameplay/query_rows.h"

namespace skulk {

namespace {

class QueryRun {
 public:
  QueryRun(const AgentContext& context, const QueryDef& query, Vec3 target)
      : context_(context), rules_(context.rules()) {
    rows_.reserve(query.steps.size());
    for (const QueryStep& step : query.steps) rows_.emplace_back(context, step, target);
    for (const QueryRow& row : rows_) {
      if (row.step.generates() && !context.faulted()) generate_points(context, row, points_);
    }
    context.spend(10 + points_.size() * rows_.size() / 4);
  }

  std::vector<QueryPoint>& score_all() {
    /// One flood costs about as much as this many searches.
    constexpr std::ptrdiff_t flood_from = 12;
    for (QueryPoint& point : points_) filter(point, false);
    floods_ = std::ranges::count(points_, no_index, &QueryPoint::dropped_by) >= flood_from;
    for (QueryPoint& point : points_) filter(point, true);

    float weights = 0;
    for (const QueryRow& row : rows_) {
      if (row.step.kind == QueryStepKind::score) weights += add_scores(row);
    }
    for (QueryPoint& point : points_) point.score = weights > 0 ? point.score / weights : 1;
    return points_;
  }

  /// For a query that can_stop_early. It tries the most promising points first, and stops when none that is
  /// left can win.
  std::optional<QueryPoint> find_best() {
    const auto found = std::ranges::find_if(
        rows_, [](const QueryRow& row) { return row.step.kind == QueryStepKind::score && row.amount != 0; });
    const QueryRow* score = found == rows_.end() ? nullptr : &*found;
    const bool is_by_path = score != nullptr && score->step.measure == QueryMeasure::path;
    // Less is better.
    const auto rating_of = [&](const QueryPoint& point) {
      const float value = score == nullptr ? 0 : measure(*score, point);
      return score != nullptr && score->amount > 0 && value < infinity ? -value : value;
    };
    std::vector<std::pair<float, Index>> hopes;
    hopes.reserve(points_.size());
    for (const QueryPoint& point : points_)
      hopes.emplace_back(is_by_path ? least_walk(score->origins, point) : rating_of(point), size_of(hopes));
    std::ranges::sort(hopes);

    std::pair<float, Index> best{infinity, no_index};
    for (const auto& hope : hopes) {
      if (hope > best) break;
      QueryPoint& point = points_[hope.second];
      if (filter(point, false) && filter(point, true))
        best = std::min(best, is_by_path ? std::pair(rating_of(point), hope.second) : hope);
    }
    return best.second == no_index ? std::nullopt : std::optional(points_[best.second]);
  }

  /// For a run that has dropped all its points.
  [[nodiscard]] QueryAnswer failure() const {
    QueryAnswer answer{.generated = size_of(points_)};
    const auto last = std::ranges::max_element(points_, {}, [&](const QueryPoint& point) {
      return std::pair(rows_[point.dropped_by].step.kind == QueryStepKind::reachable, point.dropped_by);
    });
    if (last == points_.end()) return answer;
    answer.last_filter = last->dropped_by;
    answer.last_dropped =
        static_cast<Index>(std::ranges::count(points_, last->dropped_by, &QueryPoint::dropped_by));
    return answer;
  }

 private:
  /// Applies the filters that search for paths, or the others. False if the point has been dropped.
  bool filter(QueryPoint& point, bool searches) {
    const Vec3 here = context_.body().position;
    for (Index index = 0; index < rows_.size() && point.dropped_by == no_index; ++index) {
      const QueryRow& row = rows_[index];
      if (!row.step.filters() || (row.step.kind == QueryStepKind::reachable) != searches) continue;
      const bool passes =
          searches ? least_walk({&here, 1}, point) <= row.most && walk_to(point, here, floods_) <= row.most
                   : passes_filter(context_, row, point);
      if (passes != (row.step.is_wanted != 0)) point.dropped_by = index;
    }
    return point.dropped_by == no_index;
  }

  /// Either end of a walk may be moved onto the navmesh.
  static float least_walk(std::span<const Vec3> origins, const QueryPoint& point) {
    float least = infinity;
    for (const Vec3 origin : origins) least = std::min(least, ground_distance(origin, point.position));
    return least - 2 * snap_reach.x;
  }

  /// The ways from one origin to the points. A filter and a score share them.
  struct Walks {
    Vec3 origin{};
    std::optional<NavPoint> start;
    std::vector<std::optional<float>> metres;  ///< By point.
  };

  /// In metres. Infinity if there is no way.
  float walk_to(const QueryPoint& point, Vec3 origin, bool floods) {
    NavQuery& navigation = context_.navigation;
    auto walks = std::ranges::find(walks_, origin, &Walks::origin);
    if (walks == walks_.end())
      walks = walks_.insert(
          walks, {origin, navigation.locate(origin, rules_), decltype(Walks::metres)(points_.size())});
    std::optional<float>& metres = walks->metres[static_cast<std::size_t>(&point - points_.data())];
    if (metres) return *metres;
    const auto goal = walks->start ? navigation.locate(point.position, rules_) : std::nullopt;
    if (!goal) return *(metres = infinity);
    if (const auto flooded = floods ? flood_to(*walks->start, *goal, origin) : std::nullopt)
      return *(metres = flooded);
    const NavPath* path = navigation.find_path(*walks->start, *goal, rules_);
    return *(metres = path == nullptr ? infinity : path->length());
  }

  /// Nothing if an obstacle may be in the way, which takes a search.
  std::optional<float> flood_to(NavPoint start, NavPoint goal, Vec3 origin) {
    NavRules unleashed = rules_.without_obstacles();
    unleashed.tether = {};
    // Or the flood would cover all that it can, to learn that.
    if (!rules_.tether.reaches(goal.position) || !context_.navigation.can_reach(start, goal, unleashed))
      return infinity;
    if (flood_ == nullptr || flood_origin_ != origin) {
      flood_ = &context_.navigation.flood_from(start, rules_);
      flood_origin_ = origin;
    }
    const Index before = flood_->settled();
    const bool is_reached = flood_->reach(goal) == Flood::Reach::reached;
    context_.spend(2 + flood_->settled() - before);
    const Obstacles* obstacles = rules_.traffic.obstacles;
    if (is_reached && obstacles != nullptr && flood_->may_be_obstructed(*obstacles, goal, start.position))
      return std::nullopt;
    return is_reached ? flood_->way_for(goal).length : infinity;
  }

  float measure(const QueryRow& row, const QueryPoint& point) {
    if (row.step.measure != QueryMeasure::path) return measure_point(context_, row, point.position);
    float shortest = infinity;
    // There is one flood, which several origins would keep starting again, as would a script that searches.
    for (const Vec3 origin : row.origins)
      shortest = std::min(shortest, walk_to(point, origin, floods_ && row.origins.size() == 1));
    return shortest;
  }

  /// Takes the measures through the row's curve, or else spreads them from 0 to 1. A weight below zero turns
  /// that round. Gives the weight's size.
  float add_scores(const QueryRow& row) {
    std::vector<float> measures;
    Vec2 range(infinity, -infinity);
    // A script may have started a flood of its own.
    if (row.step.script != no_index) flood_ = nullptr;
    for (const QueryPoint& point : points_) {
      measures.push_back(point.dropped_by == no_index ? measure(row, point) : infinity);
      if (measures.back() < infinity)
        range = {std::min(range.x, measures.back()), std::max(range.y, measures.back())};
    }
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (measures[i] == infinity) continue;
      const float share = !row.step.curve.points.empty()
                              ? std::clamp(row.step.curve.at(measures[i]), 0.0F, 1.0F)
                          : range.y > range.x ? (measures[i] - range.x) / (range.y - range.x)
                          : row.amount > 0    ? 1
                                              : 0;
      points_[i].score += std::abs(row.amount) * (row.amount > 0 ? share : 1 - share);
    }
    return std::abs(row.amount);
  }

  const AgentContext& context_;
  NavRules rules_;
  std::vector<QueryRow> rows_;
  std::vector<QueryPoint> points_;
  std::vector<Walks> walks_;
  bool floods_ = false;
  Flood* flood_ = nullptr;
  Vec3 flood_origin_{};
};

/// Several scores are each spread from the worst point to the best, so they need all the points.
bool can_stop_early(const QueryDef& query) {
  int scores = 0;
  for (const QueryStep& step : query.steps) {
    if (step.kind != QueryStepKind::score || (step.amount == 0 && step.amount_code == no_index)) continue;
    const bool may_prefer_longer =
        step.measure == QueryMeasure::path && (step.amount > 0 || step.amount_code != no_index);
    if (++scores > 1 || may_prefer_longer || !step.curve.points.empty()) return false;
  }
  return query.pick == QueryPick::best;
}

}  // namespace

std::vector<QueryPoint> run_query(const AgentContext& context, const QueryDef& query, Vec3 target) {
  return std::move(QueryRun(context, query, target).score_all());
}

Operations expected_operations(const AgentContext& context, const QueryDef& query) {
  constexpr float usual_markers = 30;
  float points = 0;
  float tests = 1;
  float radius = 0;
  bool walks = false;
  for (const QueryStep& step : query.steps) {
    const float count = step.kind == QueryStepKind::ring ? step.amount
                        : step.kind == QueryStepKind::grid
                            ? 3 * squared(step.most / std::max(step.amount, 0.1F))
                            : usual_markers;
    if (step.generates()) points += std::clamp<float>(count, 0, max_query_points);
    radius = step.generates() ? std::max(radius, step.most) : radius;
    tests += step.generates() ? 0 : 1;
    walks = walks || step.kind == QueryStepKind::reachable ||
            (step.kind == QueryStepKind::score && step.measure == QueryMeasure::path);
  }
  if (can_stop_early(query)) return static_cast<Operations>(points * operations_for_a_ray);
  // Indoors, the ways to the points cover several times the ground that the points do.
  const float flood =
      walks ? std::min(4 * squared(radius), static_cast<float>(context.navigation.mesh().passages())) : 0;
  return static_cast<Operations>(points * tests * operations_for_a_ray + flood);
}

QueryAnswer answer_query(const AgentContext& context, const QueryDef& query, Vec3 target) {
  QueryRun run(context, query, target);
  if (can_stop_early(query)) {
    const std::optional<QueryPoint> best = run.find_best();
    return best ? QueryAnswer{best} : run.failure();
  }
  const QueryPoint* picked = pick_point(run.score_all(), query.pick, context.mind.random);
  return picked != nullptr ? QueryAnswer{*picked} : run.failure();
}

const QueryPoint* pick_point(std::span<const QueryPoint> points, QueryPick pick, Random& random) {
  std::vector<const QueryPoint*> kept;
  for (const QueryPoint& point : points) {
    if (point.dropped_by == no_index) kept.push_back(&point);
  }
  if (kept.empty()) return nullptr;
  std::ranges::stable_sort(kept, std::greater(), &QueryPoint::score);
  return pick == QueryPick::best
             ? kept.front()
             : kept[random.below(pick == QueryPick::any ? kept.size() : (kept.size() + 3) / 4)];
}

float walking_distance(const AgentContext& context, Vec3 from, Vec3 to) {
  const NavPath* path = context.navigation.find_path(from, to, context.rules());
  return path == nullptr ? infinity : path->length();
}

}  // namespace skulk
