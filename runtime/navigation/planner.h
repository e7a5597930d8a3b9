#pragma once

#include "runtime/navigation/distance_field.h"
#include "runtime/world/turn.h"

namespace skulk {

/// The most paths that are searched in one step: enough for everybody within a second. Those who have waited
/// longest go first.
inline std::size_t searches_per_step(std::size_t agents) {
  return std::max<std::size_t>(48, agents / 50);
}

/// The end of the think phase: notes that the agent needs a path, if it does.
void ask_for_path(const Turn& turn);

/// Decides, between the think and move phases, whose walks are planned and how. Those who ask for one goal
/// together follow one distance field, and need no search. What it keeps between steps only saves work.
class Planner {
 public:
  struct Job {
    Index agent = 0;
    const DistanceField* field = nullptr;  ///< With none, it searches.
    NavPoint goal;                         ///< Of the field.
  };

  /// `wishes` may be in any order. The jobs last until the next call.
  std::span<const Job> share_out(const Stage& stage, const State& state, const Worker& worker,
                                 std::span<PathWish> wishes);

  /// Plans one agent's walk, or fails it.
  static void carry_out(const Turn& turn, const Job& job);

 private:
  /// Marks those that it has served, by taking their `since` away.
  void lead_together(const Stage& stage, const State& state, const Worker& worker, std::span<PathWish> party);
  DistanceField& field_for(const NavMesh& mesh, NavPoint goal, const NavRules& rules);

  static constexpr std::size_t most_fields = 4;

  std::array<DistanceField, most_fields> fields_;
  std::array<std::uint64_t, most_fields> last_used_{};
  std::uint64_t uses_ = 0;
  std::vector<std::span<PathWish>> parties_;
  std::vector<Job> jobs_;
};

}  // namespace skulk
