#pragma once

#include "runtime/systems/behaviour/datum_keys.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

/// Runs an action or a condition that the game supplies. No file names it: the compiler puts it in.
struct Hosted : NodeType {
  Hosted() : NodeType(NodeKind::action, {.tag = "(game)"}) { memory_.bytes = sizeof(Memory); }

  struct Memory {
    Index calls;  ///< Never reset, so that a recording can tell two calls in one step apart.
    HostMemory own;
    SKULK_FIELDS(calls, own)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    if (is_done(node.status())) return node.status();
    const NodeAnswer& answer =
        ask(node, node.status() == Status::idle ? NodePhase::start : NodePhase::resume);
    const HostNodeDef& def = *node.context.brain.host_node(node.index());
    for (const NodeAnswer::Output& output : answer.outputs) {
      if (output.port < def.ports.size() && def.ports[output.port].output != no_index)
        store(node.context, def.ports[output.port].output, value_of(node.context, output.datum));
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
    const AgentContext& context = node.context;
    const HostNodeDef& def = *context.brain.host_node(node.index());
    auto& memory = node.memory<Memory>();
    auto& [inputs, answer] = context.worker.exchange;
    inputs.clear();
    for (const HostPortDef& port : def.ports) inputs.push_back(datum_of(context, read(context, port)));
    answer.status = def.stand_in;
    answer.memory = memory.own;
    answer.outputs.clear();
    const NodeQuestion question{{context.now, serial_of(context.world(), context.self),
                                 context.first_part + node.index(), memory.calls++},
                                def,
                                phase,
                                inputs};
    if (context.worker.host != nullptr && context.worker.host->run_node(question, answer)) return answer;
    for (Index port = 0; port < def.ports.size(); ++port) {
      if (def.ports[port].stand_in.kind != ValueKind::unset)
        answer.outputs.push_back({port, datum_of(context, def.ports[port].stand_in)});
    }
    return answer;
  }

  /// Reads an input port. An unset key is passed to the game as unset, and does not fault.
  static Value read(const AgentContext& context, const HostPortDef& port) {
    if (port.input == no_index) return {};
    const Op& op = context.definitions().code[port.input];
    return op.code == OpCode::key && context.keys[op.a].kind == ValueKind::unset
               ? Value()
               : evaluate(context, port.input);
  }
};

}  // namespace skulk::nodes
