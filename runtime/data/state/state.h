#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "runtime/data/animation/compact_animation_state.h"
#include "runtime/data/base/status.h"
#include "runtime/data/base/stored_type.h"
#include "runtime/data/base/value.h"
#include "runtime/data/definitions/definitions.h"
#include "runtime/data/state/locomotion.h"
#include "runtime/data/state/motor.h"
#include "runtime/data/state/obstacles.h"
#include "runtime/data/state/play_state.h"

namespace skulk {

struct Identity {
  std::uint64_t key = 0;        ///< Derived from the agent's id. Staggers thinking and orders requests.
  OptionalRef<ActorDef> actor;  ///< Set if the level places the agent.
  OptionalRef<WaveDef> wave;    ///< Set if a spawner made it. With neither, it was spawned by a command.
  OptionalRef<SpawnerDef> spawner;
  Index number = 0;  ///< Among its spawner's agents, from 1.
  Ref<ArchetypeDef> archetype;
  Duty duty;
  Vec3 home{};  ///< The agent's starting position.
  std::uint8_t alive = 1;
  Role role = Role::agent;
  std::uint8_t is_asleep = 0;  ///< The game has stopped its senses, its brain and its walking.
  OwningRef<CompactAnimationState> animation_state;  ///< Set if the agent is animated.
  Step lies_until = 0;                               ///< The step until which its corpse is shown.
  OwningRef<Motor> motor;                            ///< Set if the agent has a swept body.
  SKULK_FIELDS(key, actor, wave, spawner, number, archetype, duty, home, alive, role, is_asleep,
               animation_state, lies_until, motor)
  SKULK_FORMERLY({"animation_state", "cadence"})

  /// Whether `now` is this agent's regular turn to think, which comes once in each think_interval.
  [[nodiscard]] bool thinks_at(Step now) const { return (key + now) % think_interval == 0; }
  [[nodiscard]] bool has_body() const { return role == Role::agent || role == Role::player; }
  [[nodiscard]] bool is_awake() const { return alive != 0 && is_asleep == 0; }
  [[nodiscard]] bool is_present() const { return alive != 0 && has_body(); }
};

/// An agent's permanent serial number, which survives when its row moves. See agent_rows.h.
struct Lifespan {
  Index serial = 0;  ///< Given in order of creation, so the rows are sorted by it.
  Step ended = 0;    ///< When it died or left, if it has.
  SKULK_FIELDS(serial, ended)
};

enum class SpawnerPhase : std::uint8_t {
  waiting,
  starting,  ///< It has yet to signal its start.
  running,
};

struct SpawnerState {
  Random random;
  SpawnerPhase phase = SpawnerPhase::waiting;
  std::uint8_t released = 0;  ///< Its next wave is to begin, whatever its cue.
  Index waves_begun = 0;
  Step last_began = 0;  ///< When it started, or its latest wave began.
  Index spawned = 0;
  Index living = 0;
  Vec3 position{};
  Index rounds_done = 0;
  std::uint8_t is_stopped = 0;
  Step was_seen = never;  ///< When it last found no place out of sight, unless it has spawned since.
  Vec3 seen_from{};       ///< Where the player then stood.
  SKULK_FIELDS(random, phase, released, waves_begun, last_began, spawned, living, position, rounds_done,
               is_stopped, was_seen, seen_from)
  SKULK_FORMERLY({"phase", "started"})
};

struct WaveState {
  Step began = 0;
  Index spawned = 0;
  Index living = 0;
  std::uint8_t is_done = 0;
  SKULK_FIELDS(began, spawned, living, is_done)
};

struct Mind {
  Random random;
  Index first_status = 0;  ///< Where its rows start in State::statuses, memory and keys.
  Index first_byte = 0;
  Index first_key = 0;
  Step next_event = 0;  ///< No event is due in its brain's or director's chart before this step.
  OptionalRef<row::Part> fault_part;
  Fault fault = Fault::none;
  std::uint8_t woken = 0;  ///< Something happened that should not wait for its turn to think.
  std::uint8_t has_forced = 0;
  std::uint32_t waited = 0;  ///< Steps for which the budget has kept it from thinking or searching.
  SKULK_FIELDS(random, first_status, first_byte, first_key, next_event, fault_part, fault, woken, has_forced,
               waited)
};

/// A debugger's order that a node give this result without running.
struct ForcedResult {
  Ref<Identity> agent;
  Ref<row::Part> node;
  Status status = Status::success;
  SKULK_FIELDS(agent, node, status)
};

/// A body that the host moves. A step leaves it where it is, and notes how its brain would have moved it.
struct Puppet {
  Ref<Identity> agent;
  // What the host has done since its velocity was last worked out.
  Vec3 moved{};
  float turned = 0;
  std::uint8_t was_placed = 0;
  float elapsed = 0;  ///< Steps since then, which need not be whole.

  Vec3 velocity{};
  float turn_rate = 0;   ///< °/s.
  float interval = 0;    ///< The steps over which those were measured.
  Step timed_until = 0;  ///< The host's frames give the time until this step, and after it the steps do.
  float lead = 0;        ///< The part of a step by which the host's last frame ended after `timed_until`.
  Vec3 wanted_velocity{};
  float wanted_yaw = 0;
  std::uint8_t is_let_go = 0;  ///< The row is then unused, and goes at the end of the step.
  SKULK_FIELDS(agent, moved, turned, was_placed, elapsed, velocity, turn_rate, interval, timed_until, lead,
               wanted_velocity, wanted_yaw, is_let_go)
};

struct LentAnimator {
  OptionalRef<Identity> agent;
  Animator animator;
  SKULK_FIELDS(agent, animator)
};

/// An agent's progress along a route. Kept outside the tree, so that an interrupted patrol resumes.
struct Patrol {
  OptionalRef<RouteDef> route;
  Index point = 0;  ///< The next to walk to; no_index at the end of a route that is walked once.
  Index last_reached = no_index;
  std::uint8_t backwards = 0;
  SKULK_FIELDS(route, point, last_reached, backwards)
};

enum class EventKind : std::uint8_t {
  reach,        ///< subject: a route; detail: its point.
  unreachable,  ///< As for `reach`.
  action,       ///< As for `reach`, at a point with a named action.
  stuck,
  fault,  ///< subject: a part of its brain; detail: a Fault.
  spawn,  ///< subject: a spawner.
  despawn,
  notify,        ///< subject: a motion of its animation; detail: that motion's notify.
  alertness,     ///< subject: an Alertness; detail: its target.
  hear,          ///< subject: the stimulus's text; detail: its source.
  hurt,          ///< subject: an attribute; detail: the attacker.
  die,           ///< detail: the attacker.
  say,           ///< subject: a line; detail: a spot.
  sound,         ///< subject: the file's text; detail: a prop that makes it.
  signal,        ///< subject: the object's text; detail: a SignalKind.
  result,        ///< subject: the verdict's text; detail: a GameResult.
  link_start,    ///< subject: the text of the link's or the mover's id, or ''; detail: a LinkKind.
  link_end,      ///< As for `link_start`.
  partial_path,  ///< No whole path leads to its goal, and it goes as near as it can.
  overflow,      ///< subject: the Capacity that was full, so that something was dropped.
  downed,        ///< detail: the attacker. It dies later, unless it is revived.
  revive,        ///< detail: who revived it.
};

/// What a running level has only so much room for.
enum class Capacity : std::uint8_t { signals, chart_events, ground_marks, obstacles };

struct Event {
  EventKind kind = EventKind::reach;
  BindingRef<Identity> agent;  ///< A signal, a sound, a result or an overflow may have none.
  Index subject = no_index;
  Index detail = no_index;
  SKULK_FIELDS(kind, agent, subject, detail)
  bool operator==(const Event&) const = default;

  /// Route points, notifies and enum values are not references, so state validation checks them separately.
  bool visit_references(auto& visit) {
    const auto other = [&] { return visit(AsRef<OptionalRef<Identity>>{detail}); };
    const auto text = [&] { return visit(AsRef<Ref<InternedName>>{subject}); };
    visit.scope.agent = agent;
    visit.require(agent != no_index || (kind >= EventKind::sound && kind <= EventKind::result) ||
                  kind == EventKind::overflow);
    if (!visit(agent)) return false;
    switch (kind) {
      case EventKind::reach:
      case EventKind::unreachable:
      case EventKind::action: return visit(AsRef<Ref<RouteDef>>{subject});
      case EventKind::fault: return visit(AsRef<OptionalRef<row::Part>>{subject});
      case EventKind::spawn: return visit(AsRef<OptionalRef<SpawnerDef>>{subject});
      case EventKind::notify: return visit(AsRef<Ref<MotionDef>>{subject});
      case EventKind::alertness:
      case EventKind::downed:
      case EventKind::revive:
      case EventKind::die: return other();
      case EventKind::hear: return text() && other();
      case EventKind::hurt: return visit(AsRef<Ref<AttributeDef>>{subject}) && other();
      case EventKind::say:
        return visit(AsRef<Ref<LineDef>>{subject}) && visit(AsRef<OptionalRef<SpotDef>>{detail});
      case EventKind::sound: return text() && visit(AsRef<OptionalRef<PropDef>>{detail});
      case EventKind::signal:
      case EventKind::link_start:
      case EventKind::link_end:
      case EventKind::result: return text();
      case EventKind::stuck:
      case EventKind::partial_path:
      case EventKind::overflow:
      case EventKind::despawn: break;
    }
    return true;
  }
};

/// Everything that changes during play. Copy it to take a snapshot; hash_of and first_difference compare two.
struct State {
  Step step = 0;  ///< How many steps have been taken.
  Index agents_made = 0;
  Index agents_made_by_hand = 0;  ///< Spawned by commands, sequences or the game, not by spawners.

  // One row per agent. The actors come first, in the order of Definitions::actors.
  PerAgent<Identity> identities;
  PerAgent<Lifespan> lifespans;
  PerAgent<Body> bodies;
  PerAgent<Locomotion> locomotions;
  PerAgent<Mind> minds;
  PerAgent<Patrol> patrols;
  PerAgent<Perception> perceptions;
  PerAgent<Visibility> visibilities;
  PerAgent<Gait> gaits;
  PerAgent<Vitals> vitals;

  // A contiguous range for each agent: its brain's rows, then its director's (the animation chart's).
  BrainRuns<Status> statuses;  ///< For each part. An active state counts as running.
  BrainRuns<std::byte> memory;
  BrainRuns<Value> keys;
  BrainRuns<std::uint32_t> key_writes;  ///< How often each key has been written.

  // Rows that only some agents have.
  Pool<CompactAnimationState> animation_states;
  Pool<LentAnimator> animators;
  Pool<Recollection> recollections;
  Pool<ActiveEffects> effects;
  Pool<Motor> motors;
  std::vector<Puppet> puppets;  ///< Sorted by agent.
  PerRow<AttachmentDef, Mat4> attachments;
  PerRow<Tether, Tether> leashes;
  std::vector<ForcedResult> forced;

  PerRow<SpawnerDef, SpawnerState> spawners;
  PerRow<WaveDef, WaveState> waves;

  PerRow<PropDef, PropState> props;
  PerRow<ZoneRule, std::uint8_t> occupied_zones;
  PerRow<WireDef, std::uint8_t> spent_wires;
  std::vector<Stimulus> stimuli;           ///< Those that arrive on the next step.
  std::vector<LateStimulus> late_stimuli;  ///< Oldest first.
  std::vector<Delivery> deliveries;
  std::vector<Claim> claims;  ///< Sorted by agent.
  std::vector<SharedKey> shared_keys;
  std::vector<Speech> speeches;  ///< Sorted by agent.
  std::vector<Missile> missiles;
  std::vector<Ride> rides;
  Obstacles obstacles;
  MechanicTablesOf<State> mechanics;
  PerRow<TrackDef, TrackState> tracks;
  PerRow<SequenceDef, SequenceState> sequences;
  CameraState camera;
  Controls controls;
  Game game;
  Random random;                    ///< Seeds the agents that no spawner makes.
  std::vector<Event> events;        ///< The last step's events, sorted by agent.
  std::vector<Event> early_events;  ///< Caused by commands since the last step; added to the next's.
  SKULK_FIELDS(step, agents_made, agents_made_by_hand, identities, lifespans, bodies, locomotions, minds,
               patrols, perceptions, visibilities, gaits, vitals, statuses, memory, keys, key_writes,
               animation_states, animators, recollections, effects, motors, puppets, attachments, leashes,
               forced, spawners, waves, props, occupied_zones, spent_wires, stimuli, late_stimuli, deliveries,
               claims, shared_keys, speeches, missiles, rides, obstacles, mechanics, tracks, sequences,
               camera, controls, game, random, events, early_events)
  SKULK_FORMERLY({"locomotions", "movers"}, {"visibilities", "showings"}, {"gaits", "manners"},
                 {"animation_states", "cadences"})
  SKULK_OUT_OF_LINE(State)
};

/// The bytes that the state's rows occupy.
std::size_t bytes_in(const State& state);

/// An actor's id, or a spawner's with a number: "crypt#3".
inline std::string name_of(const Definitions& definitions, const Identity& identity) {
  if (identity.actor != no_index) return definitions.actors[identity.actor].id;
  // No spawner's name can have a '#' in front.
  return (identity.spawner != no_index ? definitions.spawners[identity.spawner].id
                                       : '#' + definitions.archetypes[identity.archetype].id) +
         '#' + std::to_string(identity.number);
}

/// The agent's row, or no_index if that has been freed.
inline Index agent_with_serial(const State& state, Index serial) {
  // Until a row is freed, they are the same.
  if (serial < state.lifespans.size() && state.lifespans[serial].serial == serial) return serial;
  const auto found = std::ranges::lower_bound(state.lifespans, serial, {}, &Lifespan::serial);
  return found != state.lifespans.end() && found->serial == serial
             ? static_cast<Index>(found - state.lifespans.begin())
             : no_index;
}

/// The serial of the agent in this row, or no_index if `agent` is no_index.
inline Index serial_of(const State& state, Index agent) {
  return agent == no_index ? no_index : state.lifespans[agent].serial;
}

/// Null if the agent is not animated.
inline const AnimationDef* animation_of(const Definitions& definitions, const Identity& identity) {
  const Index animation = definitions.archetypes[identity.archetype].animation_binding.animation;
  return animation == no_index ? nullptr : &definitions.animations[animation];
}

/// Null if the agent walks on the navmesh, and so has no swept body.
inline const Motor* motor_of(const State& state, Index agent) {
  return state.identities[agent].motor == no_index ? nullptr : &state.motors[state.identities[agent].motor];
}

/// Null unless the host moves this agent.
template <std::convertible_to<const State> AnyState>
auto* puppet_of(AnyState& state, Index agent) {
  const auto found = std::ranges::lower_bound(state.puppets, agent, {}, &Puppet::agent);
  return found != state.puppets.end() && found->agent == agent && found->is_let_go == 0 ? &*found : nullptr;
}

/// Where a body is at the state's own time. A host that moves it has placed it for the end of its frame.
inline Vec3 position_on_time(const State& state, Index agent) {
  const Puppet* puppet = puppet_of(state, agent);
  const Vec3 placed = state.bodies[agent].position;
  if (puppet == nullptr || state.step > puppet->timed_until) return placed;
  const float steps = static_cast<float>(puppet->timed_until - state.step) + puppet->lead;
  return placed - puppet->velocity * (std::min(steps, puppet->interval) * step_seconds);
}

/// Starts a speech, in place of any that its agent is making.
inline void begin_speech(State& state, const Speech& speech) {
  const auto place = std::ranges::lower_bound(state.speeches, speech.agent, {}, &Speech::agent);
  if (place != state.speeches.end() && place->agent == speech.agent) {
    *place = speech;
  } else {
    state.speeches.insert(place, speech);
  }
}

/// The items in a pooled row, or an empty span if `row` is no_index.
template <class Rows>
auto items_in(Rows& rows, Index row) {
  using Items = decltype(std::span(rows[row].data(), 0));
  return row == no_index ? Items() : Items(rows[row]);
}

/// The pooled row that `row` names. Allocates one first if `row` is no_index.
template <class Row>
Row& grow_row(Pool<Row>& rows, OwningRef<Row>& row) {
  if (row != no_index) return rows[row];
  row = size_of(rows);
  return rows.emplace_back();
}

/// The stimuli that an agent remembers. The span may include empty slots.
template <std::convertible_to<const State> AnyState>
auto heard_by(AnyState& state, Index agent) {
  return items_in(state.recollections, state.perceptions[agent].recollection);
}

/// The effects that an agent is under. The span may include empty slots.
template <std::convertible_to<const State> AnyState>
auto effects_on(AnyState& state, Index agent) {
  return items_in(state.effects, state.vitals[agent].effects);
}

/// The position of the actor or object whose id is `text`.
inline Vec3 position_of_object(const Definitions& definitions, const State& state, Index text) {
  const InternedName& object = definitions.texts[text];
  return object.meaning == Meaning::actor        ? state.bodies[object.index].position
         : object.meaning == Meaning::attachment ? origin_of(state.attachments[object.index])
                                                 : object.position;
}

inline const BrainDef& brain_of(const Definitions& definitions, const Identity& identity) {
  return definitions.brains[definitions.archetypes[identity.archetype].brain];
}

inline float eye_height(const ArchetypeDef& archetype, bool is_crouched) {
  constexpr float share_of_height = 0.9F;
  return (is_crouched ? archetype.traits.crouch_height : archetype.height) * share_of_height;
}

inline Vec3 eyes_of(const Definitions& definitions, const State& state, Index agent) {
  const Body& body = state.bodies[agent];
  return body.position +
         up * eye_height(definitions.archetypes[state.identities[agent].archetype], body.is_crouched != 0);
}

inline Vec3 position_of_prop(const Definitions& definitions, const State& state, Index prop) {
  const PropDef& def = definitions.props[prop];
  return def.attachment == no_index ? def.position : origin_of(state.attachments[def.attachment]);
}

SKULK_STORED_TYPE(extern, State);

}  // namespace skulk
