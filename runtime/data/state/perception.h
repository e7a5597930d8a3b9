#pragma once

#include <array>

#include "core/base/math.h"
#include "runtime/data/definitions/sense_def.h"

namespace skulk {

// The plain state of what agents sense.

/// What one agent knows of another.
struct Percept {
  BindingRef<Identity> agent;
  float awareness = 0;  ///< From 0 to 1.
  Alertness level = Alertness::calm;
  std::uint8_t is_sensed = 0;
  Step sensed = 0;  ///< The step at which the agent was last sensed.
  Vec3 last_known{};
  SKULK_FIELDS(agent, awareness, level, is_sensed, sensed, last_known)
};

/// A stimulus that has arrived.
struct Heard {
  BindingRef<InternedName> name;
  OptionalRef<Identity> source;
  BindingRef<InternedName> object;  ///< The id of the prop that the stimulus is about, if any.
  Vec3 about{};
  Step when = 0;
  SKULK_FIELDS(name, source, object, about, when)
};

/// An agent's memory of stimuli: the latest of each name. One that is forgotten leaves an empty slot.
using Recollection = std::vector<Heard>;

struct Perception {
  std::array<Percept, 4> percepts{};
  Index chosen = no_index;               ///< The target's index in `percepts`, or no_index.
  OwningRef<Recollection> recollection;  ///< Allocated when the first stimulus arrives.
  SKULK_FIELDS(percepts, chosen, recollection)

  [[nodiscard]] const Percept* target() const { return chosen == no_index ? nullptr : &percepts[chosen]; }
  [[nodiscard]] Alertness alertness() const {
    return chosen == no_index ? Alertness::calm : percepts[chosen].level;
  }
};

enum class Propagation : std::uint8_t {
  sound,     ///< Along the ground and through walls, to those who can hear.
  radius,    ///< To everybody within its range.
  footstep,  ///< A sound, for those who notice its source.
  direct,    ///< To one agent.
};

/// A noise, an alarm or another message to agents. It is sent during one step, and arrives on the next.
struct Stimulus {
  Heard message;
  Propagation propagation = Propagation::sound;
  Vec3 position{};
  float range = 0;
  RefSet<row::Tag, Tags, RefKind::binding> audience;  ///< The tags that receive it. Zero means everybody.
  BindingRef<Identity> recipient;
  SKULK_FIELDS(message, propagation, position, range, audience, recipient)
  SKULK_FORMERLY({"propagation", "carriage"})

  [[nodiscard]] bool is_whole() const {
    return message.name != no_index && (propagation != Propagation::footstep || message.source != no_index);
  }
};

/// A stimulus that its step's budget could not deliver.
struct LateStimulus {
  Stimulus stimulus;
  Step due = 0;  ///< The step in which it should have arrived.
  /// For one with too large an audience: from this step on, each of them gets it at its own turn to think.
  Step first_turn = never;
  std::uint8_t is_loud = 0;  ///< It is known to be such a one, and waits until fewer are under way.
  SKULK_FIELDS(stimulus, due, first_turn, is_loud)
};

/// What other agents can perceive of an agent. Written in the move phase, and read in the next sense and
/// think phases.
struct Visibility {
  Ref<InternedName> state;  ///< The first active leaf state of its chart.
  float light = 1;
  std::uint8_t is_visible = 1;
  std::uint8_t is_hidden = 0;
  SKULK_FIELDS(state, light, is_visible, is_hidden)
};

// The stimuli that the runtime itself sends, and the events that it gives to charts.
inline constexpr std::string_view footstep_stimulus = "noise.step";
inline constexpr std::string_view hurt_stimulus = "hurt";
inline constexpr std::string_view squad_target_stimulus = "squad.target";
inline constexpr std::string_view downed_stimulus = "body.downed";
inline constexpr std::string_view corpse_stimulus = "body.dead";
inline constexpr std::array<std::string_view, 3> amiss_stimuli{"amiss.door", "amiss.light", "amiss.loot"};
inline constexpr std::array<std::string_view, 3> alertness_events{"sense.calm", "sense.suspicious",
                                                                  "sense.alert"};

}  // namespace skulk
