#pragma once

#include "editors/analysis/recording/playhead.h"
#include "editors/analysis/why/cause.h"

namespace skulk {

/// One agent at one step of a recording.
struct Moment {
  static constexpr std::size_t at_the_end = ~std::size_t{0};

  [[nodiscard]] Step step() const { return state.step; }
  [[nodiscard]] const Definitions& definitions() const { return level->definitions(); }
  [[nodiscard]] const Identity& identity() const { return state.identities[agent]; }
  [[nodiscard]] const ArchetypeDef& archetype() const {
    return definitions().archetypes[identity().archetype];
  }
  [[nodiscard]] const BrainDef& brain() const { return brain_of(definitions(), identity()); }
  [[nodiscard]] Handle element(Index part) const {
    return level->sources.brains[archetype().brain].parts[part];
  }
  [[nodiscard]] const NodeType& type_of(Index node) const {
    return *level->loaded_level->node_types[brain().nodes[node].type];
  }
  [[nodiscard]] const std::string& text(Index index) const { return definitions().texts[index].text; }
  [[nodiscard]] bool runs(Index part) const {
    return state.statuses[state.minds[agent].first_status + part] == Status::running;
  }
  [[nodiscard]] const DebugHistory::Part& history(Index part) const {
    return debug_history.parts[state.minds[agent].first_status + part];
  }
  /// The state that the agent's senses saw: the one before the step, if it was kept.
  [[nodiscard]] const State& sensed() const { return before ? *before : state; }

  // These return the index in `notes` of the last match before `end`, or nothing.
  [[nodiscard]] std::optional<std::size_t> find(ReportKind kind, Index subject,
                                                std::size_t end = at_the_end) const;
  /// Finds the part's last result. A halt does not count as one.
  [[nodiscard]] std::optional<std::size_t> find_result(Index part) const;

  /// The last stimulus of a kind that the agent knew of in this step, even if it then forgot it.
  [[nodiscard]] std::optional<Heard> heard(std::string_view kind) const;

  /// The first part that was made from this element, or no_index.
  [[nodiscard]] Index part_of(Handle wanted) const;
  [[nodiscard]] Index parent_of(Index node) const;
  /// The root operations of a part's scripts and ports.
  [[nodiscard]] std::vector<Index> code_of(Index part) const;

  [[nodiscard]] Cause cause(std::string words, Handle about = Handle::none) const {
    return {std::move(words), step(), name, about};
  }

  [[nodiscard]] Cause blame(Blame weight, std::string words, Handle about = Handle::none) const {
    return cause(std::move(words), about).blamed(weight);
  }

  PlayablePtr level;
  State state;
  DebugHistory debug_history;
  Index agent = 0;
  std::string name;
  std::optional<HostReplay> game;  ///< Set if a host game played this step.

  // Filled in only by MomentFinder::witness.
  std::optional<State> before;
  std::vector<BrainReport> notes;
};

/// Finds moments by replaying parts of a recording in a private world, leaving the designer's run alone.
class MomentFinder {
 public:
  using NoteTest = std::function<bool(const Definitions&, const BrainReport&)>;

  explicit MomentFinder(const Recording& recording) : recording_(recording), playhead_(recording, threads_) {}

  // These return null if the agent does not exist at that step. A result lives as long as the finder.
  /// The moment after that step's edits have been applied.
  const Moment* at(const std::string& agent, Step step);
  /// The moment with the agent's reports of all that it evaluated in the step that ended then.
  const Moment* witness(const std::string& agent, Step step);

  /// The last step in (from, to] with a report that passes `test`, or `never`.
  Step search_back(const std::string& agent, Step from, Step to, const NoteTest& test);
  /// The last step up to `to` in which a key was written, or `never`.
  Step last_write(const std::string& agent, const std::string& key, Step to);
  /// The stimuli that other agents sent in the steps (from, to], the latest first, with their names.
  std::vector<std::pair<std::string, DebugHistory::RecentStimulus>> stimuli_between(
      const std::string& listener, Step from, Step to);
  /// The step of the last edit up to `step`, or else the earliest recorded step.
  [[nodiscard]] Step last_edit(Step step) const;

 private:
  [[nodiscard]] Index index_of(const std::string& agent) const;
  /// Takes a step, with its commands but not its edits, and returns the agent's reports.
  std::vector<BrainReport> witness_step(const std::string& agent);
  [[nodiscard]] std::optional<Moment> moment_of(const std::string& agent) const;

  const Recording& recording_;
  ParallelFor threads_;
  Playhead playhead_;
  std::map<std::tuple<std::string, Step, bool>, std::optional<Moment>> moments_;
};

}  // namespace skulk
