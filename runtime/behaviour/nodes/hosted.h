#pragma once

#include "runtime/behaviour/node.h"
#include "runtime/host/datum_keys.h"

namespace skulk::nodes {

/// Runs an action or a condition that the game supplies. No file names it: the compiler puts it in.
struct Hosted : NodeType {
  Hosted() : NodeType(NodeKind::action, {.tag = "(game)"}) { memory_.bytes = sizeof(Memory); }

  struct Memory {
    Index calls;  ///< Never cleared, so that a recording can tell two in one step apart.
    HostMemory own;
    SKULK_FIELDS(calls, own)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    if (is_done(node.status())) return node.status();
    const NodeAnswer& answer =
        ask(node, node.status() == Status::idle ? NodePhase::start : NodePhase::resume);
    const HostNodeDef& def = *node.turn.brain.host_node(node.index());
    for (const NodeAnswer::Output& output : answer.outputs) {
      if (output.port < def.ports.size() && def.ports[output.port].output != no_index)
        store(node.turn, def.ports[output.port].output, value_of(node.turn, output.datum));
    }
    const bool runs = answer.status == Status::running && def.is_condition == 0;
    node.memory<Memory>().own = runs ? answer.memory : HostMemory{};
    return runs || answer.status == Status::success ? answer.status : Status::failure;
  }

  void halt(const Node& node) const override {
    ask(node, NodePhase::halt);
    node.memory<Memory>().own = {};
  }

 private:
  static const NodeAnswer& ask(const Node& node, NodePhase phase) {
    const Turn& turn = node.turn;
    const HostNodeDef& def = *turn.brain.host_node(node.index());
    auto& memory = node.memory<Memory>();
    auto& [inputs, answer] = turn.worker.exchange;
    inputs.clear();
    for (const HostPortDef& port : def.ports) inputs.push_back(datum_of(turn, read(turn, port)));
    answer.status = def.stand_in;
    answer.memory = memory.own;
    answer.outputs.clear();
    const NodeQuestion question{
        {turn.now, serial_of(turn.world(), turn.self), turn.first_part + node.index(), memory.calls++},
        def,
        phase,
        inputs};
    if (turn.worker.host != nullptr && turn.worker.host->run_node(question, answer)) return answer;
    for (Index port = 0; port < def.ports.size(); ++port) {
      if (def.ports[port].stand_in.kind != ValueKind::unset)
        answer.outputs.push_back({port, datum_of(turn, def.ports[port].stand_in)});
    }
    return answer;
  }

  /// A key without a value is for the game to judge.
  static Value read(const Turn& turn, const HostPortDef& port) {
    if (port.input == no_index) return {};
    const Op& op = turn.definitions().code[port.input];
    return op.code == OpCode::key && turn.keys[op.a].kind == ValueKind::unset ? Value()
                                                                              : evaluate(turn, port.input);
  }
};

}  // namespace skulk::nodes
