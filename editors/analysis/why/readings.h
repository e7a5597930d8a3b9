#pragma once

#include "editors/analysis/recording/playhead.h"

namespace skulk {

/// One thing that is true of an agent now, for the debugger.
struct Reading {
  std::string_view group;
  std::string name;
  std::string text;
  std::optional<double> number;  ///< If it can be plotted.
  Handle element = Handle::none;

  [[nodiscard]] std::string id() const { return fmt::format("{}: {}", group, name); }
};

/// Its attributes, effects, senses, weapons, squad, claims, utility scores and keys that hold numbers.
/// Looking leaves the world as it was.
std::vector<Reading> readings_of(const PlayableLevel& level, World& world, Index agent);

/// One reading of one agent over the last seconds of a run.
class ReadingPlot {
 public:
  static constexpr Step span = 30 * steps_per_second;

  /// Notes the value now. If the agent or the reading is another, or the run has jumped, it first plays the
  /// last seconds of the recording again for theirs.
  void follow(const Recording& recording, Step now, const std::string& agent, const std::string& reading,
              std::optional<double> value);
  void clear() { *this = {}; }
  [[nodiscard]] const std::map<Step, double>& values() const { return values_; }

 private:
  void replay(const Recording& recording, Step now);

  std::string agent_;
  std::string reading_;
  Step last_ = 0;
  std::map<Step, double> values_;
};

}  // namespace skulk
