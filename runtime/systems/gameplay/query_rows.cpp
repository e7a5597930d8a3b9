#include "runtime/systems/gameplay/query_rows.h"

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/gameplay/cover_tests.h"
#include "runtime/systems/level/mechanic.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

namespace {

float number_or(const AgentContext& context, Index code, float fixed, double least) {
  return code == no_index ? fixed : as_amount(context, evaluate(context, code), least);
}

double run_script(const AgentContext& context, Index script, Vec3 point) {
  context.spend(operations_for_a_ray);
  context.worker.query_point = point;
  const double number = as_number(context, evaluate(context, script));
  context.worker.query_point.reset();
  return number;
}

void add_markers(const AgentContext& context, const QueryRow& row, Vec3 centre,
                 std::vector<QueryPoint>& points) {
  const Tags tag = context.definitions().rules.tag(row.step.name);
  const std::vector<SpotDef>& spots = context.definitions().spots;
  std::vector<Index> near;
  context.loaded_level.lookup->spots.overlapping(
      Bounds{centre, centre}.grown(Vec3(row.most)), [&](Index spot) {
        if ((spots[spot].tags & tag) != 0 && glm::distance(spots[spot].position, centre) <= row.most)
          near.push_back(spot);
      });
  // Of two that score the same, the first is picked.
  std::ranges::sort(near);
  for (const Index spot : near) points.push_back({spots[spot].position, spots[spot].id});
}

void add_pattern(const AgentContext& context, const QueryRow& row, Vec3 centre,
                 std::vector<QueryPoint>& points) {
  const bool is_ring = row.step.kind == QueryStepKind::ring;
  if (!((is_ring ? row.amount : 3 * squared(row.most / row.amount)) <= max_query_points) || row.amount <= 0) {
    context.fail(Fault::out_of_range);
    return;
  }
  const NavRules rules = context.rules();
  const auto add = [&](Vec3 offset) {
    if (const auto ground = context.navigation.nearest(centre + offset, rules, {0.5F, 2}))
      points.push_back({ground->position});
  };
  for (int point = 0; is_ring && point < static_cast<int>(row.amount); ++point)
    add(direction_of(360 * static_cast<float>(point) / row.amount) * row.most);
  const int half = is_ring ? -1 : static_cast<int>(row.most / row.amount);
  for (int z = -half; z <= half; ++z) {
    for (int x = -half; x <= half; ++x) {
      if (const Vec3 offset = Vec3(x, 0, z) * row.amount; glm::length(offset) <= row.most) add(offset);
    }
  }
}

bool is_free(const AgentContext& context, const QueryPoint& point) {
  const SpatialIndex& index = context.worker.spatial_index;
  bool is_taken = point.object != no_index && index.claims().is_taken(point.object, context.self);
  index.within(point.position, context.archetype.radius + index.widest_radius(), [&](Neighbour other) {
    is_taken = is_taken || (other.agent != context.self &&
                            glm::distance(context.bodies[other.agent].position, point.position) <
                                context.archetype.radius + context.archetype_of(other.agent).radius);
  });
  return !is_taken && std::ranges::none_of(context.loaded_level.mechanics, [&](const Mechanic* mechanic) {
    return mechanic->is_reserved != nullptr && mechanic->is_reserved(context, point.position);
  });
}

bool is_visible(const AgentContext& context, const QueryRow& row, Vec3 point) {
  const QueryStance stance = row.step.stance;
  const bool crouches = context.archetype.traits.crouch_height > 0 &&
                        (stance == QueryStance::crouched ||
                         (stance == QueryStance::current && context.body().is_crouched != 0));
  const Vec3 eye_level = up * std::max(eye_height(context.archetype, false), 0.5F);
  return std::ranges::any_of(row.origins, [&](Vec3 origin) {
    context.spend(operations_for_a_ray);
    return can_see(context, origin + eye_level,
                   point + (crouches ? up * eye_height(context.archetype, true) : eye_level));
  });
}

bool is_shielded(const AgentContext& context, const QueryRow& row, const QueryPoint& point) {
  if (point.cover == no_index) return false;
  const CoverPoint& cover = context.navigation.mesh().cover()[point.cover];
  return std::ranges::all_of(row.origins, [&](Vec3 threat) { return shields(context, cover, threat); }) &&
         (row.amount == 0 || std::ranges::any_of(row.origins, [&](Vec3 threat) {
            return firing_position(context, cover, threat).has_value();
          }));
}

bool is_in_zone(const AgentContext& context, const std::string& name, Vec3 point) {
  const Index text = context.loaded_level.find_text(name);
  const Index zone = name.empty() ? context.identity().duty.territory.index
                     : text != no_index && context.definitions().texts[text].kind == ObjectKind::zone
                         ? context.definitions().texts[text].object
                         : no_index;
  return zone == no_index ? name.empty() : context.definitions().zones[zone].contains(point);
}

/// Null if the row has no origin.
const Vec3* nearest_origin(const QueryRow& row, Vec3 point) {
  return row.origins.empty() ? nullptr : &*std::ranges::min_element(row.origins, {}, [&](Vec3 origin) {
    return glm::distance(origin, point);
  });
}

/// Rather than on another storey.
bool is_level_with(const AgentContext& context, Index other, Vec3 place) {
  return std::abs(context.bodies[other].position.y - place.y) < context.navigation.mesh().agent_height();
}

float others_between(const AgentContext& context, Vec3 from, Vec3 to) {
  constexpr float lane = 1.2F;
  float count = 0;
  const Vec2 along = on_ground(to - from) * (1 / std::max(ground_distance(from, to), 1e-6F));
  context.worker.spatial_index.grid().runs_near(
      on_ground(from + to) / 2.0F, ground_distance(from, to) / 2 + lane,
      [&](std::span<const BodyGrid::Entry> run) {
        context.spend(run.size() / 64);
        for (const BodyGrid::Entry& other : run) {
          if (std::abs(cross(along, other.place - on_ground(from))) >= lane) continue;
          const float share = closest_on_segment(other.place, on_ground(from), on_ground(to));
          if (other.agent != context.self && share > 0.01F && share < 1 &&
              is_level_with(context, other.agent, glm::mix(from, to, share)))
            ++count;
        }
      });
  return count;
}

float others_around(const AgentContext& context, Vec3 point) {
  constexpr float company_within = 3;
  float company = 0;
  context.worker.spatial_index.within(point, company_within, [&](Neighbour other) {
    company += other.agent != context.self && is_level_with(context, other.agent, point) ? 1 : 0;
  });
  return company;
}

}  // namespace

QueryRow::QueryRow(const AgentContext& context, const QueryStep& step, Vec3 target)
    : step(step),
      least(number_or(context, step.least_code, step.least, 0)),
      most(number_or(context, step.most_code, step.most, 0)),
      amount(number_or(context, step.amount_code, step.amount, -max_magnitude)) {
  switch (step.origin) {
    case QueryOrigin::self: origins = {context.body().position}; break;
    case QueryOrigin::target: origins = {target}; break;
    case QueryOrigin::home: origins = {context.identity().home}; break;
    case QueryOrigin::squad:
      for (const Index member : context.worker.spatial_index.members_of(context.archetype.traits.squad)) {
        if (member != context.self) origins.push_back(context.bodies[member].position);
      }
      break;
    case QueryOrigin::enemies:
      for (const Percept& percept : context.perception().percepts) {
        if (percept.agent != no_index) origins.push_back(percept.last_known);
      }
      break;
    case QueryOrigin::expression:
      // A function that finds nobody gives ''.
      if (const Value place = evaluate(context, step.origin_code);
          !place.is_text_in(TextHome::definitions) || place.index() != empty_text)
        origins = {as_spot(context, place)};
  }
}

void generate_points(const AgentContext& context, const QueryRow& row, std::vector<QueryPoint>& points) {
  for (const Vec3 centre : row.origins) {
    if (row.step.kind == QueryStepKind::markers) {
      add_markers(context, row, centre, points);
    } else if (row.step.kind == QueryStepKind::cover) {
      for (const Index cover : cover_near(context, centre, row.most))
        points.push_back({.position = context.navigation.mesh().cover()[cover].position, .cover = cover});
    } else {
      add_pattern(context, row, centre, points);
    }
  }
}

bool passes_filter(const AgentContext& context, const QueryRow& row, const QueryPoint& point) {
  switch (row.step.kind) {
    case QueryStepKind::visible: return is_visible(context, row, point.position);
    case QueryStepKind::free: return is_free(context, point);
    case QueryStepKind::shielded: return is_shielded(context, row, point);
    case QueryStepKind::test: return run_script(context, row.step.script, point.position) != 0;
    case QueryStepKind::inside: return is_in_zone(context, row.step.name, point.position);
    default: break;
  }
  const Vec3* origin = nearest_origin(row, point.position);
  return origin != nullptr && glm::distance(*origin, point.position) >= row.least &&
         glm::distance(*origin, point.position) <= row.most;
}

float measure_point(const AgentContext& context, const QueryRow& row, Vec3 point) {
  const QueryMeasure measure = row.step.measure;
  if (measure == QueryMeasure::light || measure == QueryMeasure::cover || measure == QueryMeasure::company)
    context.spend(operations_for_a_ray);
  switch (measure) {
    case QueryMeasure::light: return light_at(context.loaded_level, context.world(), point + up);
    case QueryMeasure::ahead: return -angle_off(context.body(), point);
    case QueryMeasure::height: return point.y;
    case QueryMeasure::company: return others_around(context, point);
    case QueryMeasure::script: {
      const double number = run_script(context, row.step.script, point);
      return std::abs(number) <= max_magnitude ? static_cast<float>(number) : infinity;
    }
    default: break;
  }
  const Vec3* origin = nearest_origin(row, point);
  if (origin == nullptr) return infinity;
  return measure == QueryMeasure::cover ? others_between(context, *origin, point)
                                        : glm::distance(*origin, point);
}

}  // namespace skulk
