#include "runtime/pack/migration/brain_hashes.h"

#include "core/base/archive.h"
#include "runtime/systems/behaviour/node_type.h"

namespace skulk {
namespace {

std::uint64_t combined(std::initializer_list<std::uint64_t> hashes) {
  return hash_bytes({reinterpret_cast<const char*>(hashes.begin()), hashes.size() * sizeof(std::uint64_t)});
}

}  // namespace

BrainHashes::BrainHashes(const IdRemap& level, bool is_old, Index brain)
    : brain((is_old ? level.was : level.now).brains[brain]),
      kinds(this->brain.nodes.size()),
      settings(kinds),
      branches(kinds),
      level_(level),
      is_old_(is_old),
      loaded_level_(is_old ? level.before : level.after) {
  // Children come after their parents.
  for (Index node = size_of(kinds); node-- > 0;) {
    const HostNodeDef* hosted = this->brain.host_node(node);
    kinds[node] = hash_bytes(type_of(node).facts.tag, hosted != nullptr ? hash_bytes(hosted->id) : 0);
    branches[node] = settings[node] = combined({kinds[node], ports(node)});
    const NodeDef& def = this->brain.nodes[node];
    for (Index child = 0; child < def.child_count; ++child)
      branches[node] = combined({branches[node], branches[def.first_child + child]});
  }
}

std::string_view BrainHashes::name_of(Index node) const {
  return node < brain.node_names.size() ? brain.node_names[node] : std::string_view();
}

std::string BrainHashes::label_of(Index node) const {
  const HostNodeDef* hosted = brain.host_node(node);
  return std::string(!name_of(node).empty() ? name_of(node)
                     : hosted != nullptr    ? hosted->id
                                            : type_of(node).facts.tag);
}

std::uint64_t BrainHashes::key(Index slot) const {
  return slot == no_index
             ? 0
             : hash_bytes(brain.keys[slot].name, static_cast<std::uint64_t>(brain.keys[slot].type));
}

std::uint64_t BrainHashes::value(const Value& value) const {
  if (value.kind != ValueKind::text && value.kind != ValueKind::list) return hash_of(value);
  return hash_bytes(
      is_old_ ? level_.letters(value.index()) : loaded_level_.definitions.texts[value.index()].text,
      static_cast<std::uint64_t>(value.kind));
}

std::uint64_t BrainHashes::code(Index op) const {
  if (op == no_index) return 0;
  const Definitions& definitions = loaded_level_.definitions;
  Op own = definitions.code[op];
  std::uint64_t hash = 0;
  switch (own.code) {
    case OpCode::constant: hash = value(definitions.constants[own.a]); break;
    case OpCode::key:
    case OpCode::assign:
    case OpCode::initialise: hash = key(own.a); break;
    case OpCode::in_state:
      hash = own.a == no_index ? 0 : hash_bytes(definitions.texts[brain.chart.states[own.a].id].text);
      break;
    case OpCode::call: hash = hash_bytes(definitions.functions[own.a]); break;
    case OpCode::component: hash = own.b; break;
    case OpCode::link: hash = own.a; break;
    default: break;
  }
  hash = combined({hash, static_cast<std::uint64_t>(own.code)});
  const auto add_operand = [&]<class R>(AsRef<R> operand) {
    if constexpr (std::is_same_v<typename R::Row, Op>) hash = combined({hash, code(operand.index)});
    return true;
  };
  own.visit_references(add_operand);
  return hash;
}

std::uint64_t BrainHashes::ports(Index node) const {
  std::uint64_t hash = 0;
  for (const PropertyDecl* port : type_of(node).properties()) {
    const Index compiled = brain.ports[brain.nodes[node].first_port + port->index];
    hash = combined({hash, is_slot(*port) ? key(compiled) : code(compiled)});
  }
  if (const HostNodeDef* hosted = brain.host_node(node)) {
    for (const HostPortDef& port : hosted->ports) hash = combined({hash, code(port.input), key(port.output)});
  }
  return hash;
}

}  // namespace skulk
