#include "runtime/systems/gameplay/spatial_query.h"

#include <algorithm>

#include "runtime/systems/gameplay/claims.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

namespace {

class QueryRun {
 public:
  QueryRun(const AgentContext& context, Vec3 target)
      : context_(context), target_(target), rules_(context.rules()) {}

  std::vector<QueryPoint> run(const QueryDef& query) {
    for (const QueryStep& step : query.steps) generate(step);
    // Those that search for paths come last, when the others have left them the fewest points.
    for (const bool searches : {false, true}) {
      for (Index index = 0; index < query.steps.size(); ++index) {
        const QueryStep& step = query.steps[index];
        if (step.kind <= QueryStepKind::markers || step.kind == QueryStepKind::score ||
            (step.kind == QueryStepKind::reachable) != searches)
          continue;
        for (QueryPoint& point : points_) {
          if (point.dropped_by == no_index && passes(step, point) != (step.is_wanted != 0))
            point.dropped_by = index;
        }
      }
    }
    float weights = 0;
    for (const QueryStep& step : query.steps) {
      if (step.kind == QueryStepKind::score) weights += add_scores(step);
    }
    for (QueryPoint& point : points_) point.score = weights > 0 ? point.score / weights : 1;
    return std::move(points_);
  }

 private:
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

  /// From the agent, in metres. A filter and a score share one search.
  [[nodiscard]] float walk_to(const QueryPoint& point) const {
    walks_.resize(points_.size());
    std::optional<float>& walk = walks_[static_cast<std::size_t>(&point - points_.data())];
    if (!walk) walk = walking_distance(context_, context_.body().position, point.position);
    return *walk;
  }

  [[nodiscard]] bool is_free(const QueryPoint& point) const {
    bool is_taken = std::ranges::any_of(context_.world().claims, [&](const Claim& claim) {
      return point.object != no_index && claim.resource.object == point.object &&
             claim.agent != context_.self && holders_of(context_.world(), claim.resource) >= claim.slots;
    });
    context_.worker.spatial_index.within(
        point.position, context_.archetype.radius + context_.worker.spatial_index.widest_radius(),
        [&](Neighbour other) {
          is_taken = is_taken || (other.agent != context_.self &&
                                  glm::distance(context_.bodies[other.agent].position, point.position) <
                                      context_.archetype.radius + context_.archetype_of(other.agent).radius);
        });
    return !is_taken;
  }

  [[nodiscard]] bool passes(const QueryStep& step, const QueryPoint& point) const {
    const Vec3 origin = origin_of_step(step);
    const Vec3 eye_level = up * std::max(context_.archetype.height * 0.9F, 0.5F);
    switch (step.kind) {
      case QueryStepKind::reachable: return walk_to(point) <= step.most;
      case QueryStepKind::visible: return can_see(context_, origin + eye_level, point.position + eye_level);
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
    context_.worker.spatial_index.within(
        (from + to) / 2.0F, ground_distance(from, to) / 2 + lane, [&](Neighbour other) {
          const Vec2 place = on_ground(context_.bodies[other.agent].position);
          const float share = closest_on_segment(place, on_ground(from), on_ground(to));
          if (other.agent != context_.self && share > 0.01F && share < 1 &&
              is_level_with(other.agent, glm::mix(from, to, share)) &&
              distance_to_segment(place, on_ground(from), on_ground(to)) < lane)
            ++count;
        });
    return count;
  }

  [[nodiscard]] float measure(const QueryStep& step, const QueryPoint& candidate) const {
    const Vec3 point = candidate.position;
    constexpr float company_within = 3;
    const Vec3 origin = origin_of_step(step);
    float company = 0;
    switch (step.measure) {
      case QueryMeasure::distance: return glm::distance(origin, point);
      case QueryMeasure::path:
        return step.origin == QueryOrigin::self ? walk_to(candidate)
                                                : walking_distance(context_, origin, point);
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
  Vec3 target_;
  NavRules rules_;
  std::vector<QueryPoint> points_;
  mutable std::vector<std::optional<float>> walks_;  ///< By point.
};

}  // namespace

std::vector<QueryPoint> run_query(const AgentContext& context, const QueryDef& query, Vec3 target) {
  return QueryRun(context, target).run(query);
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
