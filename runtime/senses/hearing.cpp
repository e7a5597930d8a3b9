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

bool reaches(const Turn& turn, const SenseDef* sense, const Stimulus& stimulus) {
  if (stimulus.carriage == Carriage::direct) return stimulus.recipient == turn.self;
  const Index source = stimulus.message.source;
  if (source == turn.self || !turn.identity().has_body() ||
      (stimulus.audience != 0 && (stimulus.audience & turn.archetype.nature.tags) == 0))
    return false;
  const float distance = glm::distance(stimulus.position, turn.body().position);
  if (stimulus.carriage == Carriage::radius) return distance <= stimulus.range;
  if (sense == nullptr || (stimulus.carriage == Carriage::footstep &&
                           (turn.archetype_of(source).nature.tags & sense->notices) == 0))
    return false;

  const float loudness = stimulus.range * sense->hearing;
  if (distance > loudness || loudness == 0) return false;
  // At a height that clears kerbs and steps.
  return left_going_straight(turn, *sense, stimulus.position + up * 1.2F, turn.body().position + up * 1.2F,
                             loudness) >= 0 ||
         left_going_round(turn, stimulus.position, loudness) >= 0;
}

void remember(const Turn& turn, const Heard& message) {
  auto& heard = turn.perception().heard;
  Heard* place = std::ranges::find(heard, message.name, &Heard::name);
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

void sense(const Turn& turn) {
  constexpr Step usual_memory = 20 * steps_per_second;
  const Index senses = turn.archetype.nature.senses;
  const SenseDef* own = senses == no_index ? nullptr : &turn.definitions().senses[senses];
  for (const Stimulus& stimulus : turn.world().stimuli) {
    if (!reaches(turn, own, stimulus)) continue;
    const Heard& message = stimulus.message;
    const std::string& name = turn.definitions().texts[message.name].text;
    remember(turn, message);
    offer_event(turn, name);
    turn.mind.woken = 1;
    if (stimulus.carriage != Carriage::direct ||
        (turn.identity().role == Role::agent && name != hurt_stimulus))
      turn.emit(EventKind::hear, message.name, message.source);
    if (name == hurt_stimulus && own != nullptr && message.source != no_index &&
        (turn.archetype_of(message.source).nature.tags & own->notices) != 0)
      reveal(turn, *own, message.source);
  }
  if (!turn.is_its_turn()) return;
  for (Heard& heard : turn.perception().heard) {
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

const Heard* last_heard(const Definitions& definitions, const Perception& perception, std::string_view kind) {
  const Heard* latest = nullptr;
  for (const Heard& heard : perception.heard) {
    if (heard.name != no_index && is_kind_of(definitions.texts[heard.name].text, kind) &&
        (latest == nullptr || heard.when > latest->when))
      latest = &heard;
  }
  return latest;
}

}  // namespace skulk
