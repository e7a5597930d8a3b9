#pragma once

#include <new>
#include <span>
#include <vector>

#include "core/base/fields.h"
#include "runtime/data/base/ref.h"

namespace skulk {

enum class StateKind : std::uint8_t { atomic, compound, parallel, final, shallow_history, deep_history };

/// States lie in document order, so a state's descendants are those between it and its `end`.
struct StateDef {
  Ref<InternedName> id;
  StateKind kind = StateKind::atomic;
  OptionalRef<StateDef> parent;
  Index end = 0;
  Index first_transition = 0;
  Index transition_count = 0;
  OptionalRef<TransitionDef> initial;  ///< The transition into a compound state, or a history's default.
  OptionalRef<Op> on_entry;
  OptionalRef<Op> on_exit;
  Ref<InternedName> done_event;
  /// For a history state: the memory offset of its flags, one for each state from its parent on.
  Index memory = 0;
  SKULK_FIELDS(id, kind, parent, end, first_transition, transition_count, initial, on_entry, on_exit,
               done_event, memory)

  [[nodiscard]] bool is_history() const {
    return kind == StateKind::shallow_history || kind == StateKind::deep_history;
  }
  [[nodiscard]] bool is_leaf() const { return kind == StateKind::atomic || kind == StateKind::final; }
};

struct TransitionDef {
  Ref<StateDef> source;
  std::vector<Ref<InternedName>> events;  ///< '' matches any event. With none, it is eventless.
  std::vector<Ref<StateDef>> targets;
  OptionalRef<Op> condition;
  OptionalRef<Op> action;
  std::uint8_t is_internal = 0;
  float fade = -1;  ///< Fade seconds for the motions that it starts. If negative, they use their own.
  SKULK_FIELDS(source, events, targets, condition, action, is_internal, fade)
};

/// A tree that runs while a state is active.
struct InvokeDef {
  Ref<StateDef> state;
  Ref<NodeDef> root;
  Ref<InternedName> success_event;
  Ref<InternedName> failure_event;
  SKULK_FIELDS(state, root, success_event, failure_event)
};

/// State 0 is the chart itself. A brain without a chart has no states.
struct ChartDef {
  std::vector<StateDef> states;
  std::vector<TransitionDef> transitions;
  std::vector<InvokeDef> invokes;
  Index memory = 0;                  ///< Offset in bytes of its ChartMemory.
  Index most_pending = 0;            ///< Capacity of the event queue, which follows the ChartMemory.
  std::uint8_t hears_animation = 0;  ///< Set if a transition waits for a notify or a motion's end.
  SKULK_FIELDS(states, transitions, invokes, memory, most_pending, hears_animation)

  [[nodiscard]] bool is_below(Index state, Index ancestor) const {
    return state > ancestor && state < states[ancestor].end;
  }
};

/// Prefixes of the events that a chart gets from its agent's animation. A dot and the notify's or motion's
/// name follow.
inline constexpr std::string_view notify_event = "notify";
inline constexpr std::string_view played_event = "done.play";

/// Charts count milliseconds, so that their delays keep their order. It wraps; compare with `is_due`.
using Milliseconds = std::uint32_t;

inline Milliseconds milliseconds_in(Step steps) {
  return static_cast<Milliseconds>(std::uint64_t{steps} * 1000 / steps_per_second);
}
inline bool is_due(Milliseconds time, Milliseconds now) {
  return static_cast<std::int32_t>(now - time) >= 0;
}

/// What an agent's chart keeps, besides which states are active and what its histories hold.
struct ChartMemory {
  enum class Phase : std::uint32_t { unstarted, running, finished };
  struct Pending {
    Ref<InternedName> event;
    Ref<InternedName> id;  ///< The id for cancelling the event, or ''.
    Milliseconds due;
    SKULK_FIELDS(event, id, due)
  };
  Phase phase;
  Milliseconds clock;
  Ref<InternedName> event;  ///< The most recently processed event.
  Index pending_count;
  SKULK_FIELDS(phase, clock, event, pending_count)

  static constexpr Index usual_most_pending = 32;
  /// The queued events, soonest first.
  [[nodiscard]] std::span<Pending> pending() {
    return {std::launder(reinterpret_cast<Pending*>(this + 1)), pending_count};
  }
};

/// Per-thread scratch space for a chart's microsteps.
struct ChartScratch {
  static constexpr std::size_t most_raised = 1024;
  std::vector<Index> raised;
  std::vector<Index> enabled;
  std::vector<std::uint8_t> marks;  ///< For each state.
};

}  // namespace skulk
