#pragma once

#include <set>

#include "core/base/text.h"
#include "editors/analysis/why/moment.h"

namespace skulk {

/// Answers questions about a recorded run. Every value in an answer is one that the agent really saw: the
/// step is played again with the agent reporting all that it evaluates. Make a new one for each question.
class Explainer {
 public:
  Explainer(const Recording& recording, const Project& project) : project_(project), moments_(recording) {}

  /// Why an agent is in its current states and running its current actions.
  Result<Cause> why(const std::string& agent, Step step);
  /// Why an agent is not running a node, is not in a state, or has not taken a transition.
  Result<Cause> why_not(const std::string& agent, Step step, Handle part);
  /// Why an agent does or does not see `other`, which defaults to the player.
  Result<Cause> why_unseen(const std::string& agent, Step step, const std::string& other = {});

  /// Like why_not, for the part of its brain that has this name, id, type or "FILE:LINE", or is "FROM->TO".
  Result<Cause> why_not_named(const std::string& agent, Step step, std::string_view name);

 private:
  /// A brain part at a moment from MomentFinder::witness.
  struct Site {
    const Moment* moment = nullptr;
    Index part = no_index;

    explicit operator bool() const { return moment != nullptr && part != no_index; }
  };

  /// How far back an event or a noise is looked for.
  static constexpr Step memory_span = 20 * steps_per_second;

  // explainer.cpp
  Result<const Moment*> subject(const std::string& agent, Step step);
  Site back_to(const Moment& now, Index part, Step step);
  /// False if the answer already covers this topic, or is long enough.
  bool may_tell(std::string_view topic, const Moment& moment, Index part);
  [[nodiscard]] std::string title(const Moment& moment, Index part) const;
  Cause fallen(const Moment& now, const std::string& lead);
  Cause account(const Moment& now, bool is_the_subject = true);
  [[nodiscard]] Result<Index> part_named(const Moment& now, std::string_view name) const;
  Cause why_not(const Moment& now, Index part);
  Cause not_active(const Moment& now, Index part);
  Cause hindrance(const Moment& now);

  // tree_causes.cpp
  /// Why a leaf's previous attempt failed, if it did so just before the current attempt began.
  Cause failed_try(const Moment& now, Index leaf);
  Cause doing(const Moment& now, Index leaf);
  void add_doings(Cause& cause, const Moment& now, Index below);
  void add_gates(Cause& cause, const Moment& then, Index node, bool that_stopped_it);
  void add_ports(Cause& cause, const Moment& then, Index node);
  Cause outcome(const Moment& then, Index node);
  Cause not_run(const Moment& now, Index node);
  Cause passed_over(const Moment& then, Index parent, Index child);

  // failure_causes.cpp
  /// Joins what a node said of itself in this step to the sentence about it. False if it said nothing.
  bool add_remark(Cause& cause, const Moment& then, Index node);
  /// The actions that have lately failed again and again, and never succeeded.
  void add_repeated_failures(Cause& cause, const Moment& now);
  /// The weights that a choice last saw. The text is empty if `parent` is no choice.
  Cause scores(const Moment& now, Index parent, Index about);

  // chart_causes.cpp
  Cause entered(const Moment& now, Index state);
  Cause event_cause(const Moment& then, Index event);
  Cause not_entered(const Moment& now, Index state);
  Cause not_taken(const Moment& now, Index transition);
  Cause awaited(const Moment& now, Index event);

  // value_causes.cpp
  Cause condition(const Moment& then, Index op, std::size_t note, Handle holder);
  void add_background(Cause& cause, const Moment& then, Index op, std::size_t note);
  Cause key_story(const Moment& then, Index slot, std::size_t note);
  Cause attribute_story(const Moment& then, const std::string& name, Index agent);
  Cause never_written(const Moment& then, Index slot, std::size_t note);

  // sense_causes.cpp
  /// Explains whether the agent sees `other`. no_index means its target, or else the player.
  Cause sighting(const Moment& moment, Index other);
  /// The host game's answer to the agent's latest sight check on `other`.
  Sight games_sight(const Moment& moment, Index other);
  Cause hearing(const Moment& moment, std::string_view kind);
  Cause unheard(const Moment& moment, std::string_view kind);
  /// Links a cause to the Emit node that sent a stimulus, if one did.
  void name_emitter(Cause& cause, const std::string& sender, std::string_view stimulus, Step step);
  /// Why the agent has not noticed the nearest disturbed prop. The text is empty if there is no such prop.
  Cause unnoticed(const Moment& moment, std::string_view kind);

  const Project& project_;
  MomentFinder moments_;
  std::set<std::tuple<std::string, std::string, Step, Index>> told_;
};

/// The caveat shown with an answer about a moment that is not Fidelity::exact.
inline constexpr std::string_view approximate_answer =
    "The recording is from another build of Skulk. Its steps were played again in this one, so the answer is "
    "approximate.";

/// "3.20 s".
inline std::string time_text(Step step) {
  return fmt::format("{:.2f} s", seconds_in(step));
}

}  // namespace skulk
