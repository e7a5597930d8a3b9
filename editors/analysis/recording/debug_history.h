#pragma once

#include <optional>

#include "runtime/data/base/index_map.h"
#include "runtime/data/state/trace_sink.h"

namespace skulk {

struct Migration;

struct LoggedEvent {
  Step step = 0;
  Event event;
  SKULK_FIELDS(step, event)
};

/// What tools remember of the steps before this one. The runtime never reads it.
struct DebugHistory {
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

  /// Whose an agent's row was when it last fitted.
  struct Row {
    Index serial = 0;
    Index first_part = 0;
    SKULK_FIELDS(serial, first_part)
  };

  std::vector<Part> parts;              ///< Laid out like State::statuses.
  std::vector<LoggedEvent> notifies;    ///< The last of each agent, if any.
  std::vector<RecentStimulus> stimuli;  ///< Those of the last second.
  std::vector<Row> rows;
  SKULK_FIELDS(parts, notifies, stimuli, rows)

  /// Follows a later state of the same run. If that has freed rows, gives each agent's new row by its old.
  std::optional<IndexMap> fit(const Definitions& definitions, const State& state);

  /// For the state that an edit has made.
  [[nodiscard]] DebugHistory migrated(const Migration& migration) const;

  /// For a state that another build reached at this step. Only the parts are kept.
  [[nodiscard]] DebugHistory guessed_for(const State& state) const;

  /// Whether one from a file is safe to use with this state.
  [[nodiscard]] bool suits(const Definitions& definitions, const State& state) const;
};

}  // namespace skulk
