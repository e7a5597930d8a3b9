#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "runtime/animation/animator.h"
#include "runtime/behaviour/status.h"
#include "runtime/behaviour/value.h"
#include "runtime/navigation/mover.h"
#include "runtime/world/definitions.h"

namespace skulk {

struct Identity {
  std::uint64_t key = 0;   ///< Made from the id. It staggers thinking and orders requests.
  Index actor = no_index;  ///< If it was there from the start.
  Index wave = no_index;   ///< Otherwise.
  Index spawner = no_index;
  Index number = 0;  ///< Among its spawner's agents, from 1.
  Index archetype = 0;
  Duty duty;
  Vec3 home{};  ///< Where it started.
  std::uint8_t alive = 1;
  Index animator = no_index;  ///< If it is animated.
  SKULK_FIELDS(key, actor, wave, spawner, number, archetype, duty, home, alive, animator)
};

struct SpawnerState {
  Random random;
  std::uint8_t started = 0;
  std::uint8_t released = 0;  ///< Its next wave is to begin, whatever its cue.
  Index waves_begun = 0;
  Step last_began = 0;  ///< When it started, or its latest wave began.
  Index spawned = 0;
  Index living = 0;
  Vec3 position{};
  SKULK_FIELDS(random, started, released, waves_begun, last_began, spawned, living, position)
};

struct WaveState {
  Step began = 0;
  Index spawned = 0;
  SKULK_FIELDS(began, spawned)
};

struct Mind {
  Random random;
  Index first_status = 0;  ///< Where its rows start in State::statuses, memory and keys.
  Index first_byte = 0;
  Index first_key = 0;
  Fault fault = Fault::none;
  Index fault_part = no_index;
  std::uint8_t woken = 0;  ///< Something happened that should not wait for its turn to think.
  std::uint8_t has_forced = 0;
  SKULK_FIELDS(random, first_status, first_byte, first_key, fault, fault_part, woken, has_forced)
};

/// A debugger's order that a node give this result without running.
struct ForcedResult {
  Index agent = 0;
  Index node = 0;
  Status status = Status::success;
  SKULK_FIELDS(agent, node, status)
};

/// Kept outside the tree, so that an interrupted patrol resumes.
struct Patrol {
  Index route = no_index;
  Index point = 0;  ///< The next to walk to; no_index at the end of a route that is walked once.
  Index last_reached = no_index;
  std::uint8_t backwards = 0;
  SKULK_FIELDS(route, point, last_reached, backwards)
};

enum class EventKind : std::uint8_t {
  reach,        ///< subject: a route; detail: its point.
  unreachable,  ///< Likewise.
  action,       ///< Likewise, for a point with a named action.
  stuck,
  fault,  ///< subject: a part of its brain; detail: a Fault.
  spawn,  ///< subject: a spawner.
  despawn,
  notify,  ///< subject: a motion of its animation; detail: that motion's notify.
};

struct Event {
  EventKind kind = EventKind::reach;
  Index agent = 0;
  Index subject = no_index;
  Index detail = no_index;
  SKULK_FIELDS(kind, agent, subject, detail)
};

/// All that changes while playing. Copy it to keep a moment; hash_of and first_difference compare two.
struct State {
  Step step = 0;  ///< How many steps have been taken.

  // A row for each agent.
  std::vector<Identity> identities;
  std::vector<Body> bodies;
  std::vector<Mover> movers;
  std::vector<Mind> minds;
  std::vector<Patrol> patrols;

  // A run of rows for each agent, as long as its brain needs and then its director.
  std::vector<Status> statuses;  ///< For each part. An active state counts as running.
  std::vector<std::byte> memory;
  std::vector<Value> keys;
  std::vector<std::uint32_t> key_writes;  ///< How often each key has been written.
  std::vector<Animator> animators;
  std::vector<Mat4> attachments;
  std::vector<Tether> leashes;
  std::vector<ForcedResult> forced;

  std::vector<SpawnerState> spawners;
  std::vector<WaveState> waves;

  std::vector<Event> events;  ///< Of the last step, by agent.
  SKULK_FIELDS(step, identities, bodies, movers, minds, patrols, statuses, memory, keys, key_writes,
               animators, attachments, leashes, forced, spawners, waves, events)
};

/// An actor's id, or a spawner's with a number: "crypt#3".
inline std::string name_of(const Definitions& definitions, const Identity& identity) {
  return identity.actor != no_index
             ? definitions.actors[identity.actor].id
             : definitions.spawners[identity.spawner].id + '#' + std::to_string(identity.number);
}

/// Null if it is not animated.
inline const AnimationDef* animation_of(const Definitions& definitions, const Identity& identity) {
  const Index animation = definitions.archetypes[identity.archetype].casting.animation;
  return animation == no_index ? nullptr : &definitions.animations[animation];
}

inline const BrainDef& brain_of(const Definitions& definitions, const Identity& identity) {
  return definitions.brains[definitions.archetypes[identity.archetype].brain];
}

}  // namespace skulk
