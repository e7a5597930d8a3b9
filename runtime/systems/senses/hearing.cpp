#include "runtime/systems/senses/hearing.h"

#include <algorithm>

#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/level/mechanic.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

namespace {

/// Metres above the ground at which sound travels, which clears kerbs and steps.
constexpr Vec3 sound_height = up * 1.2F;

float muffling_by_obstacles(const State& state, Vec3 from, Vec3 to) {
  float muffling = 0;
  state.obstacles.along(from, to, [&](const Obstacle& each, float before) {
    // One that a line starts in was counted for the line before, or is what makes the noise.
    if (before > 0) muffling += each.muffling;
  });
  return muffling;
}

/// What is left of a loudness that goes straight, through each wall and shut door.
float left_going_straight(const AgentContext& context, const SenseDef& sense, Vec3 from, Vec3 to,
                          float loudness) {
  const float length = glm::distance(from, to);
  loudness -= length + muffling_by_obstacles(context.world(), from, to);
  context.loaded_level.lookup->barrier_boxes.along(from, to, [&](Index barrier) {
    const PropDef& prop = context.definitions().props[barrier];
    if (meets_barrier(prop, context.world().props[barrier], from, to)) loudness -= prop.muffling;
  });
  if (loudness < 0 || length == 0 || sense.wall_muffling <= 0) return loudness;
  /// Faces that are closer together count as one.
  const float same_face = 0.005F + 1e-6F * glm::length(from);
  context.loaded_level.collision->cast_through({from, (to - from) / length}, length, context.worker.walls);
  int walls_entered = 0;
  float gone = 0;
  for (const auto [distance, enters] : context.worker.walls) {
    if (distance < gone) continue;
    // The back of a face is the far side of a wall that it has entered, or else a sheet with only one side.
    if (enters || walls_entered == 0) loudness -= sense.wall_muffling;
    walls_entered = std::max(0, walls_entered + (enters ? 1 : -1));
    gone = distance + same_face;
  }
  return loudness;
}

/// The same along the ground, where water is no bar. It goes round `obstacles`, or through them if that is
/// null.
float left_going_round(const AgentContext& context, Vec3 source, float loudness, const Obstacles* obstacles) {
  NavRules rules{even_costs,
                 {source, loudness},
                 context.worker.spatial_index.traffic_for_sound(context.archetype.navmesh)};
  rules.traffic.obstacles = obstacles;
  const auto start = context.navigation.locate(source);
  const Body& body = context.body();
  const NavPath* path = start && body.polygon != 0
                            ? context.navigation.find_path(*start, {body.polygon, body.position}, rules)
                            : nullptr;
  if (path == nullptr) return -1;
  loudness -= path->length() + ground_distance(source, start->position);
  const NavMesh& mesh = context.navigation.mesh();
  for (const NavStretch& stretch : path->stretches) {
    for (std::size_t at = 1; at < stretch.corners.size(); ++at)
      loudness -= muffling_by_obstacles(context.world(), stretch.corners[at - 1].position + sound_height,
                                        stretch.corners[at].position + sound_height);
    Index from = mesh.index_of(stretch.start);
    for (const Index portal : stretch.portals) {
      const Index to = mesh.portals()[portal].to;
      loudness -= rules.traffic.traversal_cost(std::exchange(from, to), to);
    }
  }
  return loudness;
}

const SenseDef* sense_of(const Definitions& definitions, const ArchetypeDef& archetype) {
  return archetype.traits.senses == no_index ? nullptr : &definitions.senses[archetype.traits.senses];
}

bool is_in_earshot(const Definitions& definitions, const State& state, const Stimulus& stimulus,
                   Index agent) {
  const auto archetype_of = [&](Index each) -> const ArchetypeDef& {
    return definitions.archetypes[state.identities[each].archetype];
  };
  const Index source = stimulus.message.source;
  if (source == agent || state.identities[agent].is_asleep != 0 ||
      (stimulus.audience != 0 && (stimulus.audience & archetype_of(agent).traits.tags) == 0))
    return false;
  const float distance = glm::distance(stimulus.position, state.bodies[agent].position);
  if (stimulus.propagation == Propagation::radius) return distance <= stimulus.range;
  const SenseDef* sense = sense_of(definitions, archetype_of(agent));
  if (sense == nullptr || (stimulus.propagation == Propagation::footstep &&
                           (archetype_of(source).traits.tags & sense->notices) == 0))
    return false;
  const float loudness = stimulus.range * sense->hearing;
  return distance <= loudness && loudness != 0;
}

/// Whether one could walk straight from the agent to the place, which is far cheaper to learn than the rest.
bool lies_open(const AgentContext& context, Vec3 place) {
  constexpr float level_within = 0.5F;
  const Body& body = context.body();
  if (body.polygon == 0) return false;
  const NavQuery::RayEnd end = context.navigation.ray(
      {body.polygon, body.position}, place,
      {.traffic = context.worker.spatial_index.traffic_without_doors(context.archetype.navmesh)});
  return !end.blocked && std::abs(end.position.y - place.y) < level_within;
}

void remember(const AgentContext& context, Recollection& heard, const Heard& message) {
  auto place = std::ranges::find(heard, message.name, &Heard::name);
  if (place == heard.end())
    place = std::ranges::find(heard, no_index, [](const Heard& each) { return each.name.index; });
  if (place == heard.end()) place = heard.emplace(heard.end());
  // Of two at once, the one about the nearer place.
  const auto distance_of = [&](const Heard& each) {
    return glm::distance(each.about, context.body().position);
  };
  if (place->name == message.name && place->when == context.now &&
      distance_of(*place) <= distance_of(message))
    return;
  *place = message;
  place->when = context.now;
}

}  // namespace

void list_earshots(const Definitions& definitions, const State& state, const SpatialIndex& spatial_index,
                   const Stimulus& stimulus, Index index, bool by_turns, std::vector<Earshot>& earshots) {
  if (stimulus.propagation == Propagation::direct) {
    if (stimulus.recipient != no_index && state.identities[stimulus.recipient].is_awake())
      earshots.push_back({stimulus.recipient, index});
    return;
  }
  const float reach =
      stimulus.range * (stimulus.propagation == Propagation::radius ? 1 : spatial_index.keenest_hearing());
  if (!(reach >= 0)) return;
  spatial_index.within(stimulus.position, reach, [&](Neighbour near) {
    if ((!by_turns || state.identities[near.agent].thinks_at(state.step)) &&
        is_in_earshot(definitions, state, stimulus, near.agent))
      earshots.push_back({near.agent, index});
  });
}

bool arrives(const AgentContext& context, const Stimulus& stimulus, bool may_go_round) {
  if (stimulus.propagation == Propagation::direct || stimulus.propagation == Propagation::radius) return true;
  const SenseDef& sense = *sense_of(context.definitions(), context.archetype);
  const float loudness = stimulus.range * sense.hearing;
  const auto goes_round = [&](const Obstacles* obstacles) {
    return left_going_round(context, stimulus.position, loudness, obstacles) >= 0;
  };
  const Obstacles* obstacles = context.worker.spatial_index.obstacles();
  const Bounds earshot = Bounds{stimulus.position, stimulus.position}.grown(Vec3(loudness));
  return (may_go_round && lies_open(context, stimulus.position)) ||
         left_going_straight(context, sense, stimulus.position + sound_height,
                             context.body().position + sound_height, loudness) >= 0 ||
         (may_go_round && (goes_round(nullptr) || (obstacles != nullptr && obstacles->has_any_near(earshot) &&
                                                   goes_round(obstacles))));
}

void take_in(const AgentContext& context, Recollection& recollection, const Stimulus& stimulus) {
  const SenseDef* own = sense_of(context.definitions(), context.archetype);
  const Heard& message = stimulus.message;
  const std::string& name = context.definitions().texts[message.name].text;
  remember(context, recollection, message);
  if (name == squad_target_stimulus && own != nullptr && message.source != no_index) {
    const Percept* told = context.world().perceptions[message.source].target();
    const bool is_news = context.perception().alertness() != Alertness::alert;
    if (told != nullptr && context.identities[told->agent].alive != 0) reveal(context, *own, told->agent);
    // It is repeated for as long as the target is in view.
    if (!is_news) return;
  }
  offer_event(context, name);
  context.mind.woken = 1;
  if (stimulus.propagation != Propagation::direct ||
      (context.identity().role == Role::agent && name != hurt_stimulus))
    context.emit(EventKind::hear, message.name, message.source);
  if (name == hurt_stimulus && own != nullptr && message.source != no_index &&
      (context.archetype_of(message.source).traits.tags & own->notices) != 0)
    reveal(context, *own, message.source);
}

void sense(const AgentContext& context) {
  constexpr Step usual_memory = 20 * steps_per_second;
  const SenseDef* own = sense_of(context.definitions(), context.archetype);
  for (Heard& heard : context.heard()) {
    if (heard.name != no_index && context.now - heard.when > (own != nullptr ? own->memory : usual_memory))
      heard = {};
  }
  if (own == nullptr) return;
  watch(context, *own);
  tell_mechanics(context.loaded_level, &Mechanic::sense, context, *own);
}

void make_footsteps(const AgentContext& context, const Body& body) {
  constexpr Step between_footsteps = 24;
  const ArchetypeTraits& traits = context.archetype.traits;
  if (traits.footsteps == 0 || (traits.tags & context.loaded_level.lookup->noticed) == 0 ||
      (context.identity().key + context.now) % between_footsteps != 0)
    return;
  const float speed = glm::length(body.avoidance_state.velocity);
  const float loudness =
      traits.footsteps * context.gait().noise * speed / std::max(context.archetype.speed, 0.1F);
  if (speed > 0.1F && loudness > 0)
    context.request(
        Stimulus{{context.loaded_level.find_text(footstep_stimulus), context.self, no_index, body.position},
                 Propagation::footstep,
                 body.position,
                 loudness});
}

bool is_kind_of(std::string_view name, std::string_view kind) {
  return name.starts_with(kind) && (name.size() == kind.size() || name[kind.size()] == '.');
}

const Heard* last_heard(const Definitions& definitions, const State& state, Index agent,
                        std::string_view kind) {
  const Heard* latest = nullptr;
  for (const Heard& heard : heard_by(state, agent)) {
    if (heard.name != no_index && is_kind_of(definitions.texts[heard.name].text, kind) &&
        (latest == nullptr || heard.when > latest->when))
      latest = &heard;
  }
  return latest;
}

}  // namespace skulk
