#pragma once

#include <map>

#include "core/base/parallel.h"
#include "runtime/api/agent_handles.h"
#include "runtime/api/boundary.h"
#include "runtime/api/running_actions.h"
#include "runtime/systems/context/host.h"
#include "runtime/world/world.h"

namespace skulk::api {

/// Adapts a game's C callbacks to the Host, ParallelFor and TraceSink interfaces that a World uses.
class GameCallbacks final : public Host, public ParallelFor, public TraceSink {
 public:
  /// Throws a Refusal if `def` lacks a game node that the level needs, unless it allows stand-ins.
  GameCallbacks(const skulk_world_def& def, const World& world, const AgentHandles& handles);

  /// Fails if the game lacks a node that a level needs, and allows no stand-ins.
  [[nodiscard]] Result<> supplies(const Definitions& level) const;

  Sight sight(Step now, Vec3 from, Vec3 to) override;
  bool run_node(const NodeQuestion& question, NodeAnswer& answer) override;

  [[nodiscard]] std::size_t workers() const override {
    return def_.parallel_for != nullptr ? def_.workers : 1;
  }
  void run(std::size_t count, std::size_t grain, const Body& body) override;

  [[nodiscard]] bool follows_parts() const override { return false; }
  void on_step(const State& state, std::span<const BrainReport> reports) override;

  /// The world whose node this thread is in, if no other thread is working on that world.
  [[nodiscard]] static const World* world_in_node();

  /// Null if the game keeps no log.
  [[nodiscard]] TraceSink* sink() { return def_.log != nullptr ? this : nullptr; }

  /// After a step or a command: halts the actions of brains that have stopped or started again.
  void halt_dropped_actions();
  /// Before an edit takes effect: halts the actions that do not run on in `edited`.
  void halt_edited_actions(const ShippedLevel::Restored& edited);
  /// After the world has loaded a state.
  void find_running_actions() { running_.find_in(world_, handles_); }

 private:
  /// False if the game has no such node.
  bool call(const NodeQuestion& question, NodeAnswer& answer, skulk_agent handle);
  template <class GoesOn>
  void halt_unless(const GoesOn& goes_on);

  skulk_world_def def_;  ///< Do not read `level` or `nodes`: those pointers may dangle.
  const World& world_;
  const AgentHandles& handles_;
  std::map<std::string, decltype(skulk_node::run)> nodes_;
  RunningActions running_;
};

}  // namespace skulk::api
