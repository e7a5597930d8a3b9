#include "runtime/senses/hearing.h"

#include <algorithm>

#include "runtime/behaviour/chart.h"
#include "runtime/senses/sight.h"

namespace skulk {

namespace {

/// What is left of a loudness that goes straight, through each wall and shut door.
float left_going_straight(const Turn& turn, const SenseDef& sense, Vec3 from, Vec3 to, float loudness) {
  const float length = glm::distance(from, to);
  loudness -= length;
  for (const Index barrier : turn.stage.survey->barriers) {
    const PropDef& prop = turn.definitions().props[barrier];
    if (meets_barrier(prop, turn.world().props[barrier], from, to)) loudness -= prop.muffling;
  }
  constexpr float past_a_face = 0.05F;
  for (float gone = 0; loudness >= 0 && gone < length && sense.wall_muffling > 0;) {
    const Vec3 direction = (to - from) / length;
    const auto wall =
        turn.stage.collision->cast({from + direction * gone, direction}, length - gone, Faces::front);
    if (!wall) break;
    loudness -= sense.wall_muffling;
    gone += wall->distance + past_a_face;
  }
  return loudness;
}

/// The same along the ground, where water is no bar.
float left_going_round(const Turn& turn, Vec3 source, float loudness) {
  const NavRules rules{
      even_costs, {source, loudness}, turn.worker.surroundings.traffic_for_sound(turn.archetype.navmesh)};
  const auto start = turn.navigation.nearest(source);
  const Body& body = turn.body();
  const NavPath* path = start && body.polygon != 0
                            ? turn.navigation.find_path(*start, {body.polygon, body.position}, rules)
                            : nullptr;
  if (path == nullptr) return -1;
  loudness -= path->length() + ground_distance(source, start->position);
  const NavMesh& mesh = turn.navigation.mesh();
  for (const NavStretch& stretch : path->stretches) {
    for (std::size_t i = 1; i < stretch.polygons.size(); ++i)
      loudness -=
          rules.traffic.toll(mesh.index_of(stretch.polygons[i - 1]), mesh.index_of(stretch.polygons[i]));
  }
  return loudness;
}

const SenseDef* sense_of(const Definitions& definitions, const ArchetypeDef& archetype) {
  return archetype.nature.senses == no_index ? nullptr : &definitions.senses[archetype.nature.senses];
}

bool is_in_earshot(const Definitions& definitions, const State& state, const Stimulus& stimulus,
                   Index agent) {
  const auto archetype_of = [&](Index each) -> const ArchetypeDef& {
    return definitions.archetypes[state.identities[each].archetype];
  };
  const Index source = stimulus.message.source;
  if (source == agent ||
      (stimulus.audience != 0 && (stimulus.audience & archetype_of(agent).nature.tags) == 0))
    return false;
  const float distance = glm::distance(stimulus.position, state.bodies[agent].position);
  if (stimulus.carriage == Carriage::radius) return distance <= stimulus.range;
  const SenseDef* sense = sense_of(definitions, archetype_of(agent));
  if (sense == nullptr ||
      (stimulus.carriage == Carriage::footstep && (archetype_of(source).nature.tags & sense->notices) == 0))
    return false;
  const float loudness = stimulus.range * sense->hearing;
  return distance <= loudness && loudness != 0;
}

/// Whether one could walk straight from the agent to the place, which is far cheaper to learn than the rest.
bool lies_open(const Turn& turn, Vec3 place) {
  constexpr float level_within = 0.5F;
  const Body& body = turn.body();
  if (body.polygon == 0) return false;
  const NavQuery::RayEnd end = turn.navigation.ray(
      {body.polygon, body.position}, place,
      {.traffic = turn.worker.surroundings.traffic_without_doors(turn.archetype.navmesh)});
  return !end.blocked && std::abs(end.position.y - place.y) < level_within;
}

void remember(const Turn& turn, const Heard& message) {
  const std::span<Heard> heard = turn.heard();
  auto place = std::ranges::find(heard, message.name, &Heard::name);
  if (place == heard.end())
    place = std::ranges::min_element(
        heard, {}, [](const Heard& each) { return std::pair(each.name != no_index, each.when); });
  // Of two at once, the one about the nearer place.
  const auto distance_of = [&](const Heard& each) { return glm::distance(each.about, turn.body().position); };
  if (place->name == message.name && place->when == turn.now && distance_of(*place) <= distance_of(message))
    return;
  *place = message;
  place->when = turn.now;
}

}  // namespace

void list_earshots(const Stage& stage, const State& state, const Surroundings& surroundings,
                   std::vector<Earshot>& earshots) {
  earshots.clear();
  for (Index index = 0; index < state.stimuli.size(); ++index) {
    const Stimulus& stimulus = state.stimuli[index];
    if (stimulus.carriage == Carriage::direct) {
      if (stimulus.recipient != no_index && state.identities[stimulus.recipient].alive != 0)
        earshots.push_back({stimulus.recipient, index});
      continue;
    }
    const float reach =
        stimulus.range * (stimulus.carriage == Carriage::radius ? 1 : surroundings.keenest_hearing());
    if (!(reach >= 0)) continue;
    surroundings.within(stimulus.position, reach, [&](Neighbour near) {
      if (is_in_earshot(stage.definitions, state, stimulus, near.agent))
        earshots.push_back({near.agent, index});
    });
  }
}

bool arrives(const Turn& turn, const Stimulus& stimulus) {
  if (stimulus.carriage == Carriage::direct || stimulus.carriage == Carriage::radius) return true;
  const SenseDef& sense = *sense_of(turn.definitions(), turn.archetype);
  const float loudness = stimulus.range * sense.hearing;
  // At a height that clears kerbs and steps.
  return lies_open(turn, stimulus.position) ||
         left_going_straight(turn, sense, stimulus.position + up * 1.2F, turn.body().position + up * 1.2F,
                             loudness) >= 0 ||
         left_going_round(turn, stimulus.position, loudness) >= 0;
}

void take_in(const Turn& turn, const Stimulus& stimulus) {
  const SenseDef* own = sense_of(turn.definitions(), turn.archetype);
  const Heard& message = stimulus.message;
  const std::string& name = turn.definitions().texts[message.name].text;
  remember(turn, message);
  offer_event(turn, name);
  turn.mind.woken = 1;
  if (stimulus.carriage != Carriage::direct || (turn.identity().role == Role::agent && name != hurt_stimulus))
    turn.emit(EventKind::hear, message.name, message.source);
  if (name == hurt_stimulus && own != nullptr && message.source != no_index &&
      (turn.archetype_of(message.source).nature.tags & own->notices) != 0)
    reveal(turn, *own, message.source);
}

void sense(const Turn& turn) {
  constexpr Step usual_memory = 20 * steps_per_second;
  const SenseDef* own = sense_of(turn.definitions(), turn.archetype);
  for (Heard& heard : turn.heard()) {
    if (heard.name != no_index && turn.now - heard.when > (own != nullptr ? own->memory : usual_memory))
      heard = {};
  }
  if (own != nullptr) watch(turn, *own);
}

void make_footsteps(const Turn& turn, const Body& body) {
  constexpr Step between_footsteps = 24;
  const Nature& nature = turn.archetype.nature;
  if (nature.footsteps == 0 || (nature.tags & turn.stage.survey->noticed) == 0 ||
      (turn.identity().key + turn.now) % between_footsteps != 0)
    return;
  const float speed = glm::length(body.jostle.velocity);
  const float loudness =
      nature.footsteps * turn.manner().noise * speed / std::max(turn.archetype.speed, 0.1F);
  if (speed > 0.1F && loudness > 0)
    turn.request(Stimulus{{turn.stage.find_text(footstep_stimulus), turn.self, no_index, body.position},
                          Carriage::footstep,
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
