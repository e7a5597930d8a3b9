#pragma once

#include <map>

#include "core/base/parallel.h"
#include "runtime/api/agent_handles.h"
#include "runtime/api/boundary.h"
#include "runtime/systems/context/host.h"
#include "runtime/world/world.h"

namespace skulk::api {

/// A game's callbacks, as the three things that a step takes.
class GameCallbacks final : public Host, public ParallelFor, public TraceSink {
 public:
  /// Refuses a definition that lacks one of the level's nodes.
  GameCallbacks(const skulk_world_def& def, const World& world, const AgentHandles& handles);

  Sight sight(Step now, Vec3 from, Vec3 to) override;
  bool run_node(const NodeQuestion& question, NodeAnswer& answer) override;

  [[nodiscard]] std::size_t workers() const override {
    return def_.parallel_for != nullptr ? def_.workers : 1;
  }
  void run(std::size_t count, std::size_t grain, const Body& body) override;

  [[nodiscard]] bool follows_parts() const override { return false; }
  void on_step(const State& state, std::span<const BrainReport> reports) override;

  /// Null if the game keeps no log.
  [[nodiscard]] TraceSink* sink() { return def_.log != nullptr ? this : nullptr; }

 private:
  skulk_world_def def_;  ///< Its level and its nodes are not to be read.
  const World& world_;
  const AgentHandles& handles_;
  std::map<std::string, decltype(skulk_node::run)> nodes_;
};

}  // namespace skulk::api
