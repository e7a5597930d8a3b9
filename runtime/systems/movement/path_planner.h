#pragma once

#include "runtime/systems/context/agent_context.h"
#include "runtime/systems/navigation/flow_field.h"

namespace skulk {

/// The most paths that are searched in one step: enough for everybody within a second. Those who have waited
/// longest go first.
inline std::size_t searches_per_step(std::size_t agents) {
  return std::max<std::size_t>(48, agents / 50);
}

/// The end of the think phase: notes that the agent needs a path, if it does.
void ask_for_path(const AgentContext& context);

/// Decides, between the think and move phases, which agents get a path and how. A crowd with one goal shares
/// a flow field instead of searching. Anything kept between steps is only a cache.
class PathPlanner {
 public:
  struct Job {
    Index agent = 0;
    const FlowField* field = nullptr;  ///< If null, the agent searches for its own path.
    NavPoint goal;                     ///< The flow field's goal.
    bool is_partial = false;           ///< That is the nearest ground to a goal that cannot be reached.
  };

  /// `wishes` may be in any order. The jobs last until the next call.
  std::span<const Job> share_out(const LoadedLevel& loaded_level, const State& state, const Worker& worker,
                                 std::span<PathWish> wishes);

  /// Plans one agent's walk, or fails it.
  static void carry_out(const AgentContext& context, const Job& job);

 private:
  /// Gives a party with one goal a shared flow field. Sets `since` to `never` in each wish that it serves.
  void lead_together(const LoadedLevel& loaded_level, const State& state, const Worker& worker,
                     std::span<PathWish> party);
  FlowField& field_for(const NavMesh& mesh, NavPoint goal, const NavRules& rules);

  static constexpr std::size_t most_parties = 4;
  /// One to its goal, and one to the nearest ground for those who are shut out.
  static constexpr std::size_t most_fields = 2 * most_parties;

  std::array<FlowField, most_fields> fields_;
  std::array<std::uint64_t, most_fields> last_used_{};
  std::uint64_t uses_ = 0;
  std::vector<std::span<PathWish>> parties_;
  std::vector<Job> jobs_;
};

}  // namespace skulk
