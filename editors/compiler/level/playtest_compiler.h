#pragma once

#include "core/assets/lookup.h"
#include "editors/compiler/brains/code_builder.h"
#include "editors/compiler/project/report.h"
#include "runtime/data/state/world_command.h"

namespace skulk {

/// A playtest whose scripts are operations of a level's definitions.
struct CompiledPlaytest {
  struct Term {
    Index op = no_index;
    std::string words;
    SKULK_FIELDS(op, words)
  };

  enum class Demand : std::uint8_t { always, at_no_time, eventually };

  struct Assertion {
    Handle element = Handle::none;
    Index condition = no_index;
    std::vector<Term> terms;
    Demand demand = Demand::always;
    Step from = 0;
    Step until = 0;
    Step hold = 0;
    SKULK_FIELDS(element, condition, terms, demand, from, until, hold)
  };

  struct Bot {
    float reaction = 0;  ///< Seconds.
    float accuracy = 1;
    float reach = -1;  ///< Below zero to take it from the player's brain.
    std::string attack;
    std::string use;
    std::string targets;       ///< Tags.
    std::vector<Index> goals;  ///< Texts.
    SKULK_FIELDS(reaction, accuracy, reach, attack, use, targets, goals)
  };

  struct Cue {
    Handle element = Handle::none;
    Step at = never;  ///< If `never`, the cue follows the one before it.
    Step after = 0;
    Index when = no_index;
    WorldCommand input;
    Index place = no_index;  ///< An operation that gives the input's position.
    Step hold = 0;           ///< How long a press is held.
    Index bot = no_index;    ///< One of `bots`, which starts in place of `input`.
    SKULK_FIELDS(element, at, after, when, input, place, hold, bot)
  };

  struct Script {
    Handle element = Handle::none;
    Index code = no_index;
    SKULK_FIELDS(element, code)
  };

  Handle root = Handle::none;
  Index actor = no_index;  ///< The actor whose keys the scripts use.
  Step steps = 0;
  std::uint64_t seed = 1;
  std::vector<Script> lets;
  std::vector<Script> tracks;
  std::vector<Assertion> assertions;
  std::vector<Cue> cues;
  std::vector<Bot> bots;
  SKULK_FIELDS(root, actor, steps, seed, lets, tracks, assertions, cues, bots)

  template <class Visit>
  void for_each_element(const Visit& visit) {
    visit(root);
    const auto visit_all = [&](auto& list) {
      for (auto& each : list) visit(each.element);
    };
    visit_all(lets);
    visit_all(tracks);
    visit_all(assertions);
    visit_all(cues);
  }
};

/// Checks and compiles a playtest. Returns the brain that holds its keys.
BrainDef compile_playtest(Report& report, CompiledPlaytest& playtest, const IdIndex& objects,
                          const IdIndex& archetypes, CodeBuilder& code);

}  // namespace skulk
