#pragma once

#include "core/assets/lookup.h"
#include "editors/workbench/check/report.h"
#include "editors/workbench/compile/code_builder.h"
#include "runtime/gameplay/input.h"

namespace skulk {

/// A playtest whose scripts are operations of a level's definitions.
struct CompiledPlaytest {
  struct Assertion {
    Handle element = Handle::none;
    Index condition = no_index;
    std::vector<std::pair<Index, std::string>> terms;
    std::optional<bool> must_stay;  ///< Nothing if it must only come true.
    Step from = 0;
    Step until = 0;
    Step hold = 0;
  };

  struct Cue {
    Handle element = Handle::none;
    std::optional<Step> at;
    Step after = 0;
    Index when = no_index;
    Input input;
    Index place = no_index;  ///< An operation that gives the input's position.
    Step hold = 0;           ///< Of a press.
  };

  struct Script {
    Handle element = Handle::none;
    Index code = no_index;
  };

  Handle root = Handle::none;
  Index actor = no_index;  ///< Whose keys the scripts use.
  Step steps = 0;
  std::uint64_t seed = 1;
  std::vector<Script> lets;
  std::vector<Script> tracks;
  std::vector<Assertion> assertions;
  std::vector<Cue> cues;
};

/// Checks it too. Gives the brain that holds its keys.
BrainDef compile_playtest(Report& report, CompiledPlaytest& playtest, const IdIndex& objects,
                          const IdIndex& archetypes, CodeBuilder& code);

}  // namespace skulk
