#pragma once

#include "runtime/systems/context/agent_context.h"
#include "runtime/systems/navmesh/flood_cache.h"

namespace skulk {

/// The end of the think phase: notes that the agent needs a path, if it does.
void ask_for_path(const AgentContext& context);

/// Decides, between the think and move phases, which agents get a path and how. A crowd with one goal shares
/// a flood instead of searching. Anything kept between steps is only a cache.
class PathPlanner {
 public:
  struct Job {
    Index agent = 0;
    const Flood* flood = nullptr;  ///< If null, the agent searches for its own path.
    Vec3 goal{};                   ///< Where the flood leads.
    bool is_partial = false;       ///< That is the nearest ground to a goal that cannot be reached.
  };

  /// `wishes` may be in any order.
  void share_out(const LoadedLevel& loaded_level, const State& state, Worker& worker,
                 std::span<PathWish> wishes);

  // These last until the next share_out.
  /// Those whom a flood has reached.
  [[nodiscard]] std::span<const Job> led() const { return led_; }
  /// Those who must search, for as long as the budget lasts. Those who have waited longest come first.
  [[nodiscard]] std::span<const PathWish> searchers() const { return searchers_; }

  /// Plans one agent's walk, or fails it.
  static void carry_out(const AgentContext& context, const Job& job);

 private:
  /// Gives a party with one goal a shared flood. Sets `since` to `never` in each wish that it takes on.
  void lead_together(const LoadedLevel& loaded_level, const State& state, Worker& worker,
                     std::span<PathWish> party);

  /// Each has a flood to its goal, and one to the nearest ground for those who are shut out.
  static constexpr std::size_t most_parties = FloodCache::size / 2;
  FloodCache floods_;
  std::vector<RoomSearch> room_searches_;  ///< By navmesh.
  std::vector<std::span<PathWish>> parties_;
  std::vector<Job> led_;
  std::span<const PathWish> searchers_;
};

}  // namespace skulk
