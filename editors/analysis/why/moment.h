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
  /// The world as its senses found it.
  [[nodiscard]] const State& sensed() const { return before ? *before : state; }

  // Places among the notes. Each gives the last before `end`, or nothing.
  [[nodiscard]] std::optional<std::size_t> find(ReportKind kind, Index subject,
                                                std::size_t end = at_the_end) const;
  /// A halt does not count.
  [[nodiscard]] std::optional<std::size_t> find_result(Index part) const;

  /// The last stimulus of a kind that it knew of in this step, even if it then forgot it.
  [[nodiscard]] std::optional<Heard> heard(std::string_view kind) const;

  /// The first part that was made from this element, or no_index.
  [[nodiscard]] Index part_of(Handle wanted) const;
  [[nodiscard]] Index parent_of(Index node) const;
  /// The operations at the top of a part's scripts and ports.
  [[nodiscard]] std::vector<Index> code_of(Index part) const;

  [[nodiscard]] Cause cause(std::string words, Handle about = Handle::none) const {
    return {std::move(words), step(), name, about};
  }

  PlayablePtr level;
  State state;
  DebugHistory debug_history;
  Index agent = 0;
  std::string name;
  std::optional<HostReplay> game;  ///< If one played this step.

  // Only of one whose step was witnessed.
  std::optional<State> before;
  std::vector<BrainReport> notes;
};

/// Finds moments by playing parts of a recording again, away from the run that the designer sees.
class MomentFinder {
 public:
  using NoteTest = std::function<bool(const Definitions&, const BrainReport&)>;

  explicit MomentFinder(const Recording& recording) : recording_(recording), playhead_(recording, threads_) {}

  // Each is null if the agent is not there then, and lasts as long as the finder.
  /// With that step's edits.
  const Moment* at(const std::string& agent, Step step);
  /// With all that it thought in the step that ended then.
  const Moment* witness(const std::string& agent, Step step);

  /// The last step in (from, to] with a note that passes, or `never`.
  Step search_back(const std::string& agent, Step from, Step to, const NoteTest& test);
  /// The last step up to `to` in which a key was written, or `never`.
  Step last_write(const std::string& agent, const std::string& key, Step to);
  /// The stimuli that other agents sent in the steps (from, to], the latest first, with their names.
  std::vector<std::pair<std::string, DebugHistory::RecentStimulus>> stimuli_between(
      const std::string& listener, Step from, Step to);
  /// When the edit before a step was made, or else the earliest step.
  [[nodiscard]] Step last_edit(Step step) const;

 private:
  [[nodiscard]] Index index_of(const std::string& agent) const;
  /// Takes a step, with its commands but not its edits, and gives the agent's notes.
  std::vector<BrainReport> witness_step(const std::string& agent);
  [[nodiscard]] std::optional<Moment> moment_of(const std::string& agent) const;

  const Recording& recording_;
  ParallelFor threads_;
  Playhead playhead_;
  std::map<std::tuple<std::string, Step, bool>, std::optional<Moment>> moments_;
};

}  // namespace skulk
