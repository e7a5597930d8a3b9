#pragma once

#include <map>

#include "core/base/parallel.h"
#include "runtime/api/agent_handles.h"
#include "runtime/api/boundary.h"
#include "runtime/systems/context/host.h"
#include "runtime/world/world.h"

namespace skulk::api {

/// Adapts a game's C callbacks to the Host, ParallelFor and TraceSink interfaces that a World uses.
class GameCallbacks final : public Host, public ParallelFor, public TraceSink {
 public:
  /// Throws a Refusal if `def` lacks a game node that the level needs, unless it allows stand-ins.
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
  skulk_world_def def_;  ///< Do not read `level` or `nodes`: those pointers may dangle.
  const World& world_;
  const AgentHandles& handles_;
  std::map<std::string, decltype(skulk_node::run)> nodes_;
};

}  // namespace skulk::api
