#pragma once

#include "runtime/world/trace_sink.h"

namespace skulk {

struct LoggedEvent {
  Step step = 0;
  Event event;
  SKULK_FIELDS(step, event)
};

/// What tools remember of the steps before this one. The runtime never reads it.
struct Afterglow {
  /// Of a node, a state or a transition.
  struct Part {
    Status status = Status::idle;  ///< As it was last reported.
    Step step = never;             ///< When that was.
    Step began = never;
    SKULK_FIELDS(status, step, began)
  };

  struct RecentStimulus {
    Step step = 0;
    Stimulus stimulus;
    SKULK_FIELDS(step, stimulus)
  };

  std::vector<Part> parts;              ///< Laid out like State::statuses.
  std::vector<LoggedEvent> notifies;    ///< The last of each agent, if any.
  std::vector<RecentStimulus> stimuli;  ///< Those of the last second.
  SKULK_FIELDS(parts, notifies, stimuli)

  void fit(const State& state) {
    parts.resize(state.statuses.size());
    notifies.resize(state.identities.size());
  }
};

}  // namespace skulk
