#include "runtime/systems/gameplay/spatial_query.h"

#include <algorithm>

#include "runtime/systems/gameplay/claims.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

namespace {

class QueryRun {
 public:
  QueryRun(const AgentContext& context, const QueryDef& query, Vec3 target)
      : context_(context), steps_(query.steps), target_(target), rules_(context.rules()) {
    for (const QueryStep& step : steps_) generate(step);
    context.spend(10 + points_.size() * steps_.size() / 4);
  }

  std::vector<QueryPoint> score_all() {
    /// One flood costs about as much as this many searches.
    constexpr std::ptrdiff_t flood_from = 12;
    for (QueryPoint& point : points_) filter(point, false);
    floods_ = std::ranges::count(points_, no_index, &QueryPoint::dropped_by) >= flood_from;
    for (QueryPoint& point : points_) filter(point, true);

    float weights = 0;
    for (const QueryStep& step : steps_) {
      if (step.kind == QueryStepKind::score) weights += add_scores(step);
    }
    for (QueryPoint& point : points_) point.score = weights > 0 ? point.score / weights : 1;
    return std::move(points_);
  }

  /// For a query with one score, or with none if that is null. It tries the most promising points first, and
  /// stops when none that is left can win. A score by path must prefer the shorter.
  std::optional<QueryPoint> find_best(const QueryStep* score) {
    const bool is_by_path = score != nullptr && score->measure == QueryMeasure::path;
    // Less is better.
    const auto rating_of = [&](const QueryPoint& point) {
      return score == nullptr ? 0 : measure(*score, point) * (score->amount > 0 ? -1.0F : 1.0F);
    };
    std::vector<std::pair<float, Index>> hopes;
    hopes.reserve(points_.size());
    for (const QueryPoint& point : points_)
      hopes.emplace_back(is_by_path ? least_walk(*score, point) : rating_of(point), size_of(hopes));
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

 private:
  /// Applies the filters that search for paths, or the others. False if the point has been dropped.
  bool filter(QueryPoint& point, bool searches) const {
    for (Index index = 0; index < steps_.size() && point.dropped_by == no_index; ++index) {
      const QueryStep& step = steps_[index];
      if (step.kind > QueryStepKind::markers && step.kind != QueryStepKind::score &&
          (step.kind == QueryStepKind::reachable) == searches && passes(step, point) != (step.is_wanted != 0))
        point.dropped_by = index;
    }
    return point.dropped_by == no_index;
  }

  /// Either end of a walk may be moved onto the navmesh.
  [[nodiscard]] float least_walk(const QueryStep& step, const QueryPoint& point) const {
    return ground_distance(origin_of_step(step), point.position) - 2 * snap_reach.x;
  }

  [[nodiscard]] Vec3 origin_of_step(const QueryStep& step) const {
    return step.origin == QueryOrigin::self     ? context_.body().position
           : step.origin == QueryOrigin::target ? target_
                                                : context_.identity().home;
  }

  void add_on_ground(Vec3 place) {
    if (const auto ground = context_.navigation.nearest(place, rules_, {0.5F, 2}))
      points_.push_back({ground->position});
  }

  void generate(const QueryStep& step) {
    const Vec3 centre = origin_of_step(step);
    if (step.kind == QueryStepKind::ring) {
      for (int point = 0; point < static_cast<int>(step.amount); ++point)
        add_on_ground(centre + direction_of(360 * static_cast<float>(point) / step.amount) * step.most);
    } else if (step.kind == QueryStepKind::grid) {
      const int half = static_cast<int>(step.most / step.amount);
      for (int z = -half; z <= half; ++z) {
        for (int x = -half; x <= half; ++x) {
          if (const Vec3 offset = Vec3(x, 0, z) * step.amount; glm::length(offset) <= step.most)
            add_on_ground(centre + offset);
        }
      }
    } else if (step.kind == QueryStepKind::markers) {
      const Tags tag = context_.definitions().rules.tag(step.name);
      const std::vector<SpotDef>& spots = context_.definitions().spots;
      std::vector<Index> near;
      context_.loaded_level.lookup->spots.overlapping(
          Bounds{centre, centre}.grown(Vec3(step.most)), [&](Index spot) {
            if ((spots[spot].tags & tag) != 0 && glm::distance(spots[spot].position, centre) <= step.most)
              near.push_back(spot);
          });
      // Of two that score the same, the first is picked.
      std::ranges::sort(near);
      for (const Index spot : near) points_.push_back({spots[spot].position, spots[spot].id});
    }
  }

  /// The ways from one origin to the points. A filter and a score share them.
  struct Walks {
    std::optional<NavPoint> start;
    std::vector<std::optional<float>> metres;  ///< By point.
  };

  /// In metres. Infinity if there is no way.
  [[nodiscard]] float walk_to(const QueryPoint& point, QueryOrigin origin) const {
    NavQuery& navigation = context_.navigation;
    Walks& walks = walks_.at(static_cast<std::size_t>(origin));
    if (walks.metres.empty())
      walks = {navigation.locate(origin_of_step({.origin = origin}), rules_),
               decltype(walks.metres)(points_.size())};
    std::optional<float>& metres = walks.metres[static_cast<std::size_t>(&point - points_.data())];
    if (metres) return *metres;
    const auto goal = walks.start ? navigation.locate(point.position, rules_) : std::nullopt;
    if (!goal) return *(metres = infinity);
    if (const auto flooded = floods_ ? flood_to(*walks.start, *goal, origin) : std::nullopt)
      return *(metres = flooded);
    const NavPath* path = navigation.find_path(*walks.start, *goal, rules_);
    return *(metres = path == nullptr ? infinity : path->length());
  }

  /// Nothing if an obstacle may be in the way, which takes a search.
  [[nodiscard]] std::optional<float> flood_to(NavPoint start, NavPoint goal, QueryOrigin origin) const {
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

  [[nodiscard]] bool is_free(const QueryPoint& point) const {
    bool is_taken = point.object != no_index &&
                    context_.worker.spatial_index.claims().is_taken(point.object, context_.self);
    context_.worker.spatial_index.within(
        point.position, context_.archetype.radius + context_.worker.spatial_index.widest_radius(),
        [&](Neighbour other) {
          is_taken = is_taken || (other.agent != context_.self &&
                                  glm::distance(context_.bodies[other.agent].position, point.position) <
                                      context_.archetype.radius + context_.archetype_of(other.agent).radius);
        });
    return !is_taken;
  }

  [[nodiscard]] bool crouches(const QueryStep& step) const {
    return context_.archetype.traits.crouch_height > 0 &&
           (step.stance == QueryStance::crouched ||
            (step.stance == QueryStance::current && context_.body().is_crouched != 0));
  }

  [[nodiscard]] bool passes(const QueryStep& step, const QueryPoint& point) const {
    const Vec3 origin = origin_of_step(step);
    const Vec3 eye_level = up * std::max(context_.archetype.height * 0.9F, 0.5F);
    switch (step.kind) {
      case QueryStepKind::reachable:
        return least_walk({.origin = QueryOrigin::self}, point) <= step.most &&
               walk_to(point, QueryOrigin::self) <= step.most;
      case QueryStepKind::visible:
        context_.spend(operations_for_a_ray);
        return can_see(
            context_, origin + eye_level,
            point.position + (crouches(step) ? up * eye_height(context_.archetype, true) : eye_level));
      case QueryStepKind::within:
        return glm::distance(origin, point.position) >= step.least &&
               glm::distance(origin, point.position) <= step.most;
      case QueryStepKind::free: return is_free(point);
      default: break;
    }
    const Index text = context_.loaded_level.find_text(step.name);
    const Index zone = step.name.empty() ? context_.identity().duty.territory.index
                       : text != no_index && context_.definitions().texts[text].kind == ObjectKind::zone
                           ? context_.definitions().texts[text].object
                           : no_index;
    return zone == no_index ? step.name.empty() : context_.definitions().zones[zone].contains(point.position);
  }

  /// Rather than on another storey.
  [[nodiscard]] bool is_level_with(Index other, Vec3 place) const {
    return std::abs(context_.bodies[other].position.y - place.y) < context_.navigation.mesh().agent_height();
  }

  [[nodiscard]] float others_between(Vec3 from, Vec3 to) const {
    constexpr float lane = 1.2F;
    float count = 0;
    const Vec2 along = on_ground(to - from) * (1 / std::max(ground_distance(from, to), 1e-6F));
    context_.worker.spatial_index.grid().runs_near(
        on_ground(from + to) / 2.0F, ground_distance(from, to) / 2 + lane,
        [&](std::span<const BodyGrid::Entry> run) {
          context_.spend(run.size() / 64);
          for (const BodyGrid::Entry& other : run) {
            if (std::abs(cross(along, other.place - on_ground(from))) >= lane) continue;
            const float share = closest_on_segment(other.place, on_ground(from), on_ground(to));
            if (other.agent != context_.self && share > 0.01F && share < 1 &&
                is_level_with(other.agent, glm::mix(from, to, share)))
              ++count;
          }
        });
    return count;
  }

  [[nodiscard]] float measure(const QueryStep& step, const QueryPoint& candidate) const {
    const Vec3 point = candidate.position;
    constexpr float company_within = 3;
    const Vec3 origin = origin_of_step(step);
    float company = 0;
    if (step.measure == QueryMeasure::light || step.measure == QueryMeasure::cover ||
        step.measure == QueryMeasure::company)
      context_.spend(operations_for_a_ray);
    switch (step.measure) {
      case QueryMeasure::distance: return glm::distance(origin, point);
      case QueryMeasure::path: return walk_to(candidate, step.origin);
      case QueryMeasure::light: return light_at(context_.loaded_level, context_.world(), point + up);
      case QueryMeasure::ahead: return -angle_off(context_.body(), point);
      case QueryMeasure::cover: return others_between(origin, point);
      case QueryMeasure::height: return point.y;
      case QueryMeasure::company: break;
    }
    context_.worker.spatial_index.within(point, company_within, [&](Neighbour other) {
      company += other.agent != context_.self && is_level_with(other.agent, point) ? 1 : 0;
    });
    return company;
  }

  /// Spreads the measures from 0 to 1, the other way round for a weight below zero. Gives the weight's size.
  float add_scores(const QueryStep& step) {
    std::vector<float> measures;
    Vec2 range(infinity, -infinity);
    for (const QueryPoint& point : points_) {
      measures.push_back(point.dropped_by == no_index ? measure(step, point) : infinity);
      if (measures.back() < infinity)
        range = {std::min(range.x, measures.back()), std::max(range.y, measures.back())};
    }
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const float share = range.y > range.x ? (measures[i] - range.x) / (range.y - range.x)
                          : step.amount > 0 ? 1
                                            : 0;
      if (measures[i] < infinity)
        points_[i].score += std::abs(step.amount) * (step.amount > 0 ? share : 1 - share);
    }
    return std::abs(step.amount);
  }

  const AgentContext& context_;
  std::span<const QueryStep> steps_;
  Vec3 target_;
  NavRules rules_;
  std::vector<QueryPoint> points_;
  mutable std::array<Walks, 3> walks_;  ///< By QueryOrigin.
  bool floods_ = false;
  mutable Flood* flood_ = nullptr;
  mutable QueryOrigin flood_origin_ = QueryOrigin::self;
};

bool is_score(const QueryStep& step) {
  return step.kind == QueryStepKind::score && step.amount != 0;
}

const QueryStep* first_score_of(const QueryDef& query) {
  const auto first = std::ranges::find_if(query.steps, is_score);
  return first == query.steps.end() ? nullptr : &*first;
}

/// Several scores are each spread from the worst point to the best, so they need all the points.
bool can_stop_early(const QueryDef& query) {
  const QueryStep* score = first_score_of(query);
  return query.pick == QueryPick::best && std::ranges::count_if(query.steps, is_score) <= 1 &&
         (score == nullptr || score->measure != QueryMeasure::path || score->amount < 0);
}

}  // namespace

std::vector<QueryPoint> run_query(const AgentContext& context, const QueryDef& query, Vec3 target) {
  return QueryRun(context, query, target).score_all();
}

Operations expected_operations(const AgentContext& context, const QueryDef& query) {
  constexpr float usual_markers = 30;
  float points = 0;
  float tests = 1;
  float radius = 0;
  bool walks = false;
  for (const QueryStep& step : query.steps) {
    const bool generates = step.kind <= QueryStepKind::markers;
    if (generates)
      points += step.kind == QueryStepKind::ring   ? step.amount
                : step.kind == QueryStepKind::grid ? 3 * squared(step.most / step.amount)
                                                   : usual_markers;
    radius = generates ? std::max(radius, step.most) : radius;
    tests += generates ? 0 : 1;
    walks = walks || step.kind == QueryStepKind::reachable ||
            (step.kind == QueryStepKind::score && step.measure == QueryMeasure::path);
  }
  if (can_stop_early(query)) return static_cast<Operations>(points * operations_for_a_ray);
  // Indoors, the ways to the points cover several times the ground that the points do.
  const float flood =
      walks ? std::min(4 * squared(radius), static_cast<float>(context.navigation.mesh().passages())) : 0;
  return static_cast<Operations>(points * tests * operations_for_a_ray + flood);
}

std::optional<QueryPoint> answer_query(const AgentContext& context, const QueryDef& query, Vec3 target) {
  if (can_stop_early(query)) return QueryRun(context, query, target).find_best(first_score_of(query));
  const std::vector<QueryPoint> points = run_query(context, query, target);
  const QueryPoint* picked = pick_point(points, query.pick, context.mind.random);
  return picked == nullptr ? std::nullopt : std::optional(*picked);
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
