#include "runtime/pack/migration/code_uses.h"

#include "runtime/systems/behaviour/node_type.h"

namespace skulk {

void CodeUses::add_code(const Definitions& definitions, Index op) {
  if (op == no_index) return;
  Op own = definitions.code[op];
  if (own.code == OpCode::key) read_slots.insert(own.a);
  if (own.code == OpCode::assign) written_slots.insert(own.a);
  if (own.code == OpCode::call && definitions.functions[own.a] == "send" && own.b != no_index &&
      definitions.code[own.b].code == OpCode::constant) {
    const Value& event = definitions.constants[definitions.code[own.b].a];
    if (event.is_text_in(TextHome::definitions)) sent_events.insert(definitions.texts[event.index()].text);
  }
  const auto add_operand = [&]<class R>(AsRef<R> operand) {
    if constexpr (std::is_same_v<typename R::Row, Op>) add_code(definitions, operand.index);
    return true;
  };
  own.visit_references(add_operand);
}

void CodeUses::add_node(const Definitions& definitions, const BrainHashes& brain, Index node) {
  for (const PropertyDecl* port : brain.type_of(node).properties()) {
    const Index compiled = brain.brain.ports[brain.brain.nodes[node].first_port + port->index];
    if (!is_slot(*port)) {
      add_code(definitions, compiled);
    } else if (compiled != no_index) {
      (port->kind == PropertyKind::output || port->facts.writes ? written_slots : read_slots)
          .insert(compiled);
    }
  }
  const HostNodeDef* hosted = brain.brain.host_node(node);
  for (const HostPortDef& port :
       hosted != nullptr ? std::span(hosted->ports) : std::span<const HostPortDef>()) {
    add_code(definitions, port.input);
    if (port.output != no_index) written_slots.insert(port.output);
  }
}

std::vector<Index> statements_in(const Definitions& definitions, Index op) {
  if (op == no_index) return {};
  if (definitions.code[op].code != OpCode::then) return {op};
  std::vector<Index> all = statements_in(definitions, definitions.code[op].a);
  std::ranges::copy(statements_in(definitions, definitions.code[op].b), std::back_inserter(all));
  return all;
}

}  // namespace skulk
