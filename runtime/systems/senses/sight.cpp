#include "runtime/systems/senses/sight.h"

#include <algorithm>

#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/level/world_terrain.h"

namespace skulk {

namespace {

constexpr float look_seconds = think_interval * step_seconds;

Alertness level_after(const SenseDef& sense, Alertness level, float awareness) {
  const auto is_in = [&](const Threshold& threshold, Alertness which) {
    return level >= which ? awareness > threshold.leave : awareness >= threshold.enter;
  };
  if (is_in(sense.alert, Alertness::alert)) return Alertness::alert;
  return is_in(sense.suspicious, Alertness::suspicious) ? Alertness::suspicious : Alertness::calm;
}

/// Null if every place is held by one that it senses now.
Percept* percept_for(Perception& perception, Index other) {
  if (const auto known = std::ranges::find(perception.percepts, other, &Percept::agent);
      known != perception.percepts.end())
    return &*known;
  const auto weakest = std::ranges::min_element(perception.percepts, {}, [](const Percept& each) {
    return std::tuple(each.agent != no_index, each.is_sensed, each.awareness);
  });
  if (weakest->is_sensed != 0) return nullptr;
  *weakest = {other};
  return &*weakest;
}

void choose_target(const AgentContext& context, const SenseDef& sense, Alertness before) {
  Perception& perception = context.perception();
  const Index last = std::exchange(perception.chosen, no_index);
  float best = -1;
  for (Index index = 0; index < perception.percepts.size(); ++index) {
    Percept& percept = perception.percepts[index];
    if (percept.agent == no_index) continue;
    percept.level = level_after(sense, percept.level, percept.awareness);
    const float nearness = 1 - std::min(1.0F, glm::distance(percept.last_known, context.body().position) /
                                                  std::max({sense.range, sense.presence, 1.0F}));
    // A higher level always wins.
    const float score = static_cast<float>(percept.level) * (2 + sense.nearness + sense.loyalty) +
                        percept.awareness + sense.nearness * nearness + (index == last ? sense.loyalty : 0);
    if (score <= best) continue;
    best = score;
    perception.chosen = index;
  }
  const Alertness level = perception.alertness();
  if (level == before) return;
  context.emit(EventKind::alertness, static_cast<Index>(level),
               perception.target() != nullptr ? perception.target()->agent.index : no_index);
  offer_event(context, alertness_events.at(static_cast<std::size_t>(level)));
  context.mind.woken = 1;
}

/// Those that it would notice, in the order in which it looks for them. A crowd that it cannot see must not
/// take all of its looks, so after the nearest it looks at those it knows, the player, and a changing share
/// of the rest.
std::span<const Neighbour> candidates(const AgentContext& context, const SenseDef& sense) {
  constexpr std::size_t few_enough_to_list = 48;
  // One who is alert has its hands full, and those whom it tracks are looked for anyway.
  const bool is_busy = context.perception().alertness() == Alertness::alert;
  const std::ptrdiff_t nearest = is_busy ? 2 : 8;
  const std::ptrdiff_t share = is_busy ? 4 : 16;
  const Body& body = context.body();
  const float reach = std::max(sense.range, sense.presence);
  std::vector<Neighbour>& near = context.worker.neighbours;
  near.clear();
  const auto offer = [&](Neighbour other) {
    if (other.distance <= reach && other.agent != context.self &&
        (context.archetype_of(other.agent).traits.tags & sense.notices) != 0 &&
        (other.distance <= sense.presence ||
         angle_off(body, context.bodies[other.agent].position) <= std::max(sense.focus, sense.periphery)))
      near.push_back(other);
  };
  if (const std::span<const Index> all = context.worker.spatial_index.noticeable();
      all.size() <= few_enough_to_list) {
    for (const Index other : all)
      offer({other, ground_distance(body.position, context.bodies[other].position)});
  } else {
    context.worker.spatial_index.within(body.position, reach, offer);
  }
  // So that those on other storeys come later.
  for (Neighbour& other : near)
    other.distance = glm::distance(body.position, context.bodies[other.agent].position);
  const auto rest = near.begin() + std::min(std::ssize(near), nearest);
  std::partial_sort(near.begin(), rest, near.end());
  const auto rounds = static_cast<Index>((near.end() - rest) / share + 1);
  const auto& percepts = context.perception().percepts;
  near.erase(std::remove_if(rest, near.end(),
                            [&](Neighbour other) {
                              return (other.agent + context.now / think_interval) % rounds != 0 &&
                                     context.identities[other.agent].role != Role::player &&
                                     std::ranges::count(percepts, other.agent, &Percept::agent) == 0;
                            }),
             near.end());
  std::sort(near.begin() + std::min(std::ssize(near), nearest), near.end());
  return near;
}

bool sees_thing_amiss(const AgentContext& context, const SenseDef& sense, Index index) {
  const PropDef& prop = context.definitions().props[index];
  const PropState& now = context.world().props[index];
  if (!is_amiss(prop, now) ||
      (now.changed_by != no_index && (context.archetype_of(now.changed_by).traits.tags & sense.notices) == 0))
    return false;
  const Vec3 eyes = context.eyes_of(context.self);
  const Vec3 place = position_of_prop(context.definitions(), context.world(), index) + up * (prop.size.y / 2);
  const float distance = glm::distance(eyes, place);
  // To just short of it, since a shut door hides its own middle.
  return distance <= sense.range &&
         angle_off(context.body(), place) <= std::max(sense.focus, sense.periphery) &&
         can_see(context, eyes, glm::mix(eyes, place, 1 - 0.3F / std::max(distance, 0.3F)));
}

void look_for_things_amiss(const AgentContext& context, const SenseDef& sense) {
  constexpr std::size_t few_enough_to_list = 16;
  Index first = no_index;
  const auto look_at = [&](Index prop) {
    first = prop < first && sees_thing_amiss(context, sense, prop) ? prop : first;
  };
  if (const std::span<const Index> all = context.worker.spatial_index.props().amiss();
      all.size() <= few_enough_to_list) {
    for (const Index prop : all) look_at(prop);
  } else {
    const Vec3 eyes = context.eyes_of(context.self);
    context.loaded_level.lookup->for_each_prop_near(Bounds{eyes, eyes}.grown(Vec3(sense.range)), look_at);
  }
  if (first != no_index) context.request(ask::Notice{first});
}

/// Its head, either shoulder or its legs, as it stands or crouches.
bool sees_any_part(const LoadedLevel& loaded_level, const State& state, Host* host, const Posture& onlooker,
                   const Posture& other, bool is_close) {
  const auto sees = [&](Vec3 from, Vec3 to) { return can_see(loaded_level, state, host, from, to); };
  if (sees(onlooker.eyes, other.eyes) || sees(onlooker.eyes, glm::mix(other.feet, other.eyes, 0.35F)))
    return true;
  const Vec3 chest = glm::mix(other.feet, other.eyes, 0.8F);
  const Vec3 aside = direction_of(yaw_of(other.feet - onlooker.feet) + 90) * (0.6F * other.radius);
  for (const Vec3 shoulder : {chest + aside, chest - aside}) {
    // A shoulder may poke through a thin wall.
    if (sees(onlooker.eyes, shoulder) && sees(chest, shoulder)) return true;
  }
  // From close by it stoops, to look under things.
  return is_close &&
         sees(glm::mix(onlooker.feet, onlooker.eyes, 0.35F), glm::mix(other.feet, other.eyes, 0.6F));
}

}  // namespace

std::optional<float> meets_barrier(const PropDef& barrier, const PropState& now, Vec3 from, Vec3 to) {
  if ((now.is_on != 0) == (barrier.kind == PropKind::door)) return std::nullopt;
  return barrier.box().entered_at(from, to);
}

float clear_share(const LoadedLevel& loaded_level, const State& state, Vec3 from, Vec3 to) {
  const float length = glm::distance(from, to);
  if (length == 0 || length >= 8 * max_coordinate || std::isnan(length)) return length == 0 ? 1 : 0;
  const Ray ray{from, (to - from) / length};
  const auto hit = loaded_level.collision->cast(ray, length);
  const float reach = WorldTerrain(loaded_level, state).reach_among_pieces(ray, hit ? hit->distance : length);
  float share = hit || reach < length ? std::min(reach / length, 0.9999F) : 1;
  loaded_level.lookup->barrier_boxes.along(from, to, [&](Index barrier) {
    share = std::min(
        share,
        meets_barrier(loaded_level.definitions.props[barrier], state.props[barrier], from, to).value_or(1));
  });
  state.obstacles.along(
      from, to, [&](const Obstacle& /*each*/, float before) { share = std::min({share, before, 0.9999F}); });
  return share;
}

bool is_clear(const LoadedLevel& loaded_level, const State& state, Vec3 from, Vec3 to) {
  return clear_share(loaded_level, state, from, to) == 1;
}

bool can_see(const LoadedLevel& loaded_level, const State& state, Host* host, Vec3 from, Vec3 to) {
  const Sight sight = host != nullptr ? host->sight(state.step, from, to) : Sight::unknown;
  return sight == Sight::unknown ? is_clear(loaded_level, state, from, to) : sight == Sight::clear;
}

float lamplight_at(const LoadedLevel& loaded_level, const State& state, Vec3 point) {
  float light = 0;
  const auto add_light = [&](Index row) {
    const LampDef& lamp = loaded_level.definitions.lamps[row];
    const Vec3 source = position_of_prop(loaded_level.definitions, state, lamp.prop);
    const float share = glm::distance(source, point) / lamp.radius;
    // As the viewport shows it.
    if (state.props[lamp.prop].is_on != 0 && share < 1 &&
        is_clear(loaded_level, state, point, glm::mix(point, source, 0.95F)))
      light += lamp.brightness * (1 - share * share) * (1 - share * share);
  };
  loaded_level.lookup->fixed_lamps.overlapping({point, point}, add_light);
  for (const Index row : loaded_level.lookup->carried_lamps) add_light(row);
  return std::min(light, 1.0F);
}

float light_at(const LoadedLevel& loaded_level, const State& state, Vec3 point) {
  const float daylight = loaded_level.definitions.daylight;
  return daylight >= 1 ? 1 : std::min(1.0F, daylight + lamplight_at(loaded_level, state, point));
}

float angle_off(const Body& body, Vec3 point) {
  return on_ground(point - body.position) == Vec2(0)
             ? 0
             : std::abs(wrap_degrees(yaw_of(point - body.position) - body.yaw));
}

Outlook Outlook::of(const SenseDef& sense, const Posture& onlooker, Vec3 feet, const Visibility& shown) {
  const float distance = glm::distance(onlooker.feet, feet);
  const float angle = angle_off({onlooker.feet, onlooker.yaw}, feet);
  const bool is_close = distance <= sense.close && angle <= sense.focus && sense.range > 0;
  const float range = sense.range_in(shown.light);
  return {distance,
          angle,
          range,
          is_close,
          shown.is_visible == 0,
          !is_close && shown.is_hidden != 0,
          !is_close && distance >= range,
          angle > std::max(sense.focus, sense.periphery)};
}

float sight_gain(const LoadedLevel& loaded_level, const State& state, const SenseDef& sense,
                 const Posture& onlooker, const Posture& other, const Visibility& shown, Host* host) {
  const Outlook outlook = Outlook::of(sense, onlooker, other.feet, shown);
  if (!outlook.is_open()) return 0;
  if (!sees_any_part(loaded_level, state, host, onlooker, other, outlook.is_close)) return 0;
  return sense.rise.at(outlook.is_close ? 0 : outlook.distance / outlook.range) *
         (outlook.angle <= sense.focus ? 1 : sense.periphery_gain);
}

float sight_gain(const AgentContext& context, const SenseDef& sense, Index other) {
  const State& state = context.world();
  return sight_gain(
      context.loaded_level, state, sense, Posture::of(context.definitions(), state, context.self),
      Posture::of(context.definitions(), state, other), state.visibilities[other], context.worker.host);
}

bool is_hiding_place(const LoadedLevel& loaded_level, Vec3 position, bool is_crouched) {
  bool is_hidden = false;
  loaded_level.lookup->hiding_zones.overlapping({position, position}, [&](Index zone) {
    is_hidden =
        is_hidden || ((loaded_level.definitions.zone_rules[zone].hides == Hiding::everybody || is_crouched) &&
                      loaded_level.definitions.zones[zone].contains(position));
  });
  return is_hidden;
}

void watch(const AgentContext& context, const SenseDef& sense) {
  Perception& perception = context.perception();
  const Alertness before = perception.alertness();
  for (Percept& percept : perception.percepts) percept.is_sensed = 0;
  for (const auto [other, distance] : candidates(context, sense)) {
    if (std::ranges::all_of(perception.percepts, &Percept::is_sensed)) break;
    const bool is_felt =
        glm::distance(context.body().position, context.bodies[other].position) <= sense.presence &&
        sense.presence > 0;
    const float gain = is_felt ? 1 : sight_gain(context, sense, other) * look_seconds;
    if (Percept* percept = gain > 0 ? percept_for(perception, other) : nullptr)
      *percept = {other,          std::min(1.0F, percept->awareness + gain),
                  percept->level, 1,
                  context.now,    context.bodies[other].position};
  }
  for (Percept& percept : perception.percepts) {
    if (percept.agent == no_index || percept.is_sensed != 0) continue;
    const Step lost_for = context.now - percept.sensed;
    percept.awareness = std::max(
        0.0F, percept.awareness - sense.decay.at(static_cast<float>(lost_for) * step_seconds) * look_seconds);
    if (context.identities[percept.agent].alive == 0 || lost_for > sense.memory) percept = {};
  }
  choose_target(context, sense, before);
  if (sense.spots_amiss != 0) look_for_things_amiss(context, sense);
}

void reveal(const AgentContext& context, const SenseDef& sense, Index other) {
  const Alertness before = context.perception().alertness();
  if (Percept* percept = percept_for(context.perception(), other))
    *percept = {other, 1, percept->level, percept->is_sensed, context.now, context.bodies[other].position};
  choose_target(context, sense, before);
}

void show_in_place(const LoadedLevel& loaded_level, State& state, Index agent) {
  const ArchetypeDef& archetype = loaded_level.definitions.archetypes[state.identities[agent].archetype];
  if ((archetype.traits.tags & (loaded_level.lookup->noticed | player_tag)) == 0) return;
  const Body& body = state.bodies[agent];
  state.visibilities[agent].light =
      light_at(loaded_level, state, body.position + up * (archetype.height / 2));
  state.visibilities[agent].is_hidden =
      is_hiding_place(loaded_level, body.position, body.is_crouched != 0) ? 1 : 0;
}

void show_itself(const AgentContext& context, const Body& body) {
  Visibility& shown = context.visibility();
  shown.is_visible = context.gait().is_visible;
  shown.state = first_active_leaf(context);
  const Tags tags = context.archetype.traits.tags;
  if ((tags & (context.loaded_level.lookup->noticed | player_tag)) == 0) return;
  if (context.is_think_step() || context.now == 0)
    shown.light =
        light_at(context.loaded_level, context.world(), body.position + up * (context.archetype.height / 2));
  shown.is_hidden = is_hiding_place(context.loaded_level, body.position, body.is_crouched != 0) ? 1 : 0;
}

}  // namespace skulk
