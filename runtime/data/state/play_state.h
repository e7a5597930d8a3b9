#pragma once

#include <compare>

#include "runtime/data/base/tags.h"
#include "runtime/data/base/value.h"
#include "runtime/data/definitions/rules.h"
#include "runtime/data/state/perception.h"

namespace skulk {

// The plain state of gameplay.

struct ActiveEffect {
  BindingRef<EffectDef> effect;
  Step until = 0;
  OptionalRef<Identity> source;
  SKULK_FIELDS(effect, until, source)
};

/// One that has ended leaves an empty slot.
using ActiveEffects = std::vector<ActiveEffect>;

template <class Item>
using PerAttribute = PerRowArray<AttributeDef, Item, max_attributes>;

struct Vitals {
  OwningRef<ActiveEffects> effects;  ///< Allocated when the first effect is applied.
  OptionalRef<Identity> last_attacker;
  PerAttribute<float> attributes{};
  PerAttribute<Step> regenerates{};  ///< The step at which each attribute starts to regenerate.
  SKULK_FIELDS(effects, last_attacker, attributes, regenerates)
};

/// The movement style that an agent's brain has chosen. `pace` and `noise` are multipliers.
struct Gait {
  float pace = 1;
  float noise = 1;
  std::uint8_t wants_to_crouch = 0;
  std::uint8_t is_visible = 1;
  SKULK_FIELDS(pace, noise, wants_to_crouch, is_visible)
};

struct PropState {
  std::uint8_t is_on = 0;
  std::uint8_t is_locked = 0;
  std::uint8_t swings_back = 0;  ///< A walker has pushed it open.
  std::uint8_t is_noticed = 0;
  OptionalRef<Identity> changed_by;
  Step changed = 0;  ///< The step of the last change, or zero if there was none.
  float swing = 1;   ///< The side that a door opens to, along the way it faces.
  SKULK_FIELDS(is_on, is_locked, swings_back, is_noticed, changed_by, changed, swing)
};

/// What a limited number of agents may hold.
struct Resource {
  Ref<InternedName> name;
  BindingRef<Identity> agent;
  BindingRef<InternedName> object;
  SKULK_FIELDS(name, agent, object)
  bool operator==(const Resource&) const = default;
};

struct Claim {
  Ref<Identity> agent;
  Ref<row::Part> node;
  Resource resource;
  Index slots = 1;
  float distance = 0;
  std::uint8_t is_granted = 0;
  SKULK_FIELDS(agent, node, resource, slots, distance, is_granted)
  bool operator==(const Claim&) const = default;
};

/// One entry of a squad's blackboard.
struct SharedKey {
  Ref<InternedName> squad;
  Ref<InternedName> name;
  Value value;
  SKULK_FIELDS(squad, name, value)
};

struct Speech {
  Ref<Identity> agent;
  Ref<LineDef> line;
  OptionalRef<SpotDef> landmark;
  Step until = 0;
  SKULK_FIELDS(agent, line, landmark, until)
};

/// Something that was thrown, and makes a noise where it lands.
struct Missile {
  Vec3 from{};
  Step thrown = 0;
  Step lands = 0;
  Stimulus noise;
  SKULK_FIELDS(from, thrown, lands, noise)
};

/// A navmesh agent's place on a lift, from when it steps on until it has left.
struct Ride {
  Ref<Identity> agent;
  Ref<TrackDef> track;
  Vec2 seat{};  ///< From the platform's middle, in its own axes.
  SKULK_FIELDS(agent, track, seat)
};

/// A command on its way to an object. `to` and `command` index Definitions::texts. An empty `to` means the
/// level's chart.
struct Delivery {
  Step due = 0;
  Ref<InternedName> to;
  Ref<InternedName> command;
  OptionalRef<Identity> sender;
  SKULK_FIELDS(due, to, command, sender)
};

/// More than these on their way at once come only from a ring of wires that multiplies them.
inline constexpr std::size_t max_deliveries = 65'536;

/// The current player input.
struct Controls {
  std::uint8_t is_taken = 0;
  std::uint8_t has_goal = 0;  ///< The player is to find its own way to `goal`.
  Vec2 move{};                ///< The direction on the ground plane, with a length of at most 1.
  Vec2 stick{};  ///< Input relative to the camera (right, ahead). An orbit camera derives `move` from it.
  Vec3 goal{};
  Vec3 aim{};
  RefSet<row::Input, std::uint32_t> held;
  /// For each input, the step of its unconsumed press plus one, or zero if there is none.
  PerRowArray<row::Input, Step, max_inputs> pressed{};
  SKULK_FIELDS(is_taken, has_goal, move, stick, goal, aim, held, pressed)
};

enum class GameResult : std::uint8_t { playing, won, lost };

struct Game {
  GameResult result = GameResult::playing;
  Ref<InternedName> verdict;
  Ref<InternedName> goal;
  Ref<InternedName> notice;
  Step notice_ends = 0;
  Step result_changed = 0;
  OptionalRef<CheckpointDef> checkpoint;  ///< The last checkpoint reached.
  PerAttribute<float> kept_attributes{};  ///< The player's attributes at that checkpoint.
  Index restarts = 0;
  SKULK_FIELDS(result, verdict, goal, notice, notice_ends, result_changed, checkpoint, kept_attributes,
               restarts)
};

}  // namespace skulk
