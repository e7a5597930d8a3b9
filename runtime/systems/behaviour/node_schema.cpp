#include "runtime/systems/behaviour/node_schema.h"

#include "core/base/text.h"
#include "core/storage/schema_reader.h"

namespace skulk {
namespace {

constexpr std::string_view unsound_brain = "has a brain that is not sound";

/// No brain comes near this, so a forged one cannot claim all memory.
constexpr std::uint64_t most_memory_bytes = 64U << 20U;

Index add_constant(Definitions& definitions, Value value) {
  definitions.constants.push_back(value);
  definitions.code.push_back({OpCode::constant, size_of(definitions.constants) - 1});
  return size_of(definitions.code) - 1;
}

/// The operation for a port that a stored node lacks.
Index default_of(const PropertyDecl& port, Definitions& definitions) {
  if (port.facts.default_value.empty() || port.kind == PropertyKind::script || is_slot(port)) return no_index;
  const PropertyValue value = port.parse_or_default(std::nullopt);
  if (const auto* number = std::get_if<double>(&value))
    return add_constant(definitions, Value::of_number(*number));
  if (const auto* vector = std::get_if<Vec3>(&value))
    return add_constant(definitions, Value::of_vector(*vector));
  std::vector<InternedName>& texts = definitions.texts;
  const auto place =
      std::ranges::find(texts, std::get<std::string>(value), &InternedName::text) - texts.begin();
  if (place == std::ssize(texts)) texts.push_back({std::get<std::string>(value)});
  return add_constant(definitions, Value::of_text(static_cast<Index>(place)));
}

/// A literal choice is compiled to its number, which may have changed.
Result<Index> with_own_choice(Index op, const PropertyDecl& port, const TypeInfo& stored,
                              Definitions& definitions) {
  if (stored.choices == port.facts.choices || op >= definitions.code.size()) return op;
  const Op& code = definitions.code[op];
  if (code.code != OpCode::constant || code.a >= definitions.constants.size()) return op;
  const double number = definitions.constants[code.a].number();
  const bool is_a_choice = number >= 0 && number < static_cast<double>(stored.choices.size());
  if (definitions.constants[code.a].kind != ValueKind::number || !is_a_choice) return op;
  const std::string_view name = stored.choices[static_cast<std::size_t>(number)];
  const auto own = std::ranges::find(port.facts.choices, name);
  if (own == port.facts.choices.end())
    return failure("sets a node's {} to {}, which this version lacks", port.name, in_quotes(name));
  return add_constant(definitions, Value::of_number(static_cast<double>(own - port.facts.choices.begin())));
}

Result<> fit_ports(BrainDef& brain, Definitions& definitions, const Schema& stored,
                   std::span<const NodeType* const> types) {
  const std::vector<Index> old = std::exchange(brain.ports, {});
  for (NodeDef& node : brain.nodes) {
    const NodeType* type = node.type < types.size() ? types[node.type] : nullptr;
    const TypeInfo* names = type == nullptr ? nullptr : stored.find(fmt::format("{}.ports", type->facts.tag));
    if (names == nullptr || node.first_port + names->choices.size() > old.size())
      return failure(unsound_brain);
    const Index first = std::exchange(node.first_port, size_of(brain.ports));
    for (const PropertyDecl* port : type->properties()) {
      const auto place = std::ranges::find(names->choices, port->name);
      Result<Index> op = place == names->choices.end() ? default_of(*port, definitions)
                                                       : old[first + (place - names->choices.begin())];
      if (const TypeInfo* choices = port->facts.choices.empty()
                                        ? nullptr
                                        : stored.find(fmt::format("{}.{}", type->facts.tag, port->name)))
        op = with_own_choice(*op, *port, *choices, definitions);
      if (!op) return tl::unexpected(op.error());
      brain.ports.push_back(*op);
    }
  }
  return {};
}

}  // namespace

std::string node_schema_of(std::span<const NodeType* const> types) {
  SchemaWriter writer;
  const SharedMemoryTypes& shared = shared_memory_types();
  for (const MemoryRegion& region : {shared.chart, shared.pending, shared.history, shared.text})
    writer.add(std::string(region.name), *region.type.info);
  for (const NodeType* type : types) {
    const std::string tag(type->facts.tag);
    std::vector<std::string_view> ports;
    for (const PropertyDecl* port : type->properties()) {
      ports.push_back(port->name);
      if (!port->facts.choices.empty())
        writer.add_enum(fmt::format("{}.{}", tag, port->name), NumberType::u8, port->facts.choices);
    }
    writer.add_enum(tag + ".ports", NumberType::u8, ports);
    if (type->memory().info != nullptr) writer.add(tag, *type->memory().info);
  }
  return writer.text();
}

Result<MemoryUpgrade> MemoryUpgrade::of_nodes(Definitions& definitions,
                                              std::span<const NodeType* const> types) {
  const std::string own = node_schema_of(types);
  const std::string text = std::exchange(definitions.node_schema, own);
  MemoryUpgrade upgrade;
  if (text == own) return upgrade;
  if (!text.empty()) {
    auto parsed = Schema::parse(text);
    if (!parsed) return failure(unsound_brain);
    upgrade.schema_ = std::make_shared<const Schema>(std::move(*parsed));
  }
  const Schema& stored = text.empty() ? version_1_schema() : *upgrade.schema_;
  for (BrainDef& brain : definitions.brains) {
    const Result<> fitted = fit_ports(brain, definitions, stored, types).and_then([&] {
      return upgrade.lay_out(brain, stored, types);
    });
    if (!fitted) return tl::unexpected(fitted.error());
  }
  return upgrade;
}

Result<> MemoryUpgrade::lay_out(BrainDef& brain, const Schema& stored,
                                std::span<const NodeType* const> types) {
  if (std::ranges::any_of(brain.chart.states, [&](const StateDef& state) {
        return state.is_history() && state.parent >= brain.chart.states.size();
      }))
    return failure(unsound_brain);

  BrainMoves& own = brains_.emplace_back(BrainMoves{brain.memory_bytes});
  std::uint64_t end = 0;
  bool is_sound = true;
  for_each_region(brain, types, [&](Index& offset, auto regions) {
    std::uint64_t from = std::exchange(offset, static_cast<Index>(end));
    for (const MemoryRegion& region : regions) {
      const TypeInfo* type = stored.find(region.name);
      const std::uint64_t bytes = type != nullptr ? fixed_size_of(*type, 0x10000) : 0;
      if (bytes > 0 && region.type.info != nullptr)
        own.moves.push_back(
            {static_cast<Index>(from), static_cast<Index>(end), region.count, type, bytes, region.type});
      from += bytes * region.count;
      end += region.type.bytes * region.count;
      is_sound = is_sound && from <= own.stored_bytes && end <= most_memory_bytes;
    }
    end = aligned_size(end);
  });
  brain.memory_bytes = static_cast<Index>(end);
  return is_sound ? Result<>() : failure(unsound_brain);
}

Result<> MemoryUpgrade::apply(const Definitions& definitions, State& state) const {
  if (brains_.empty()) return {};
  const std::vector<std::byte> old = std::exchange(state.memory, {});
  std::string_view rest(reinterpret_cast<const char*>(old.data()), old.size());
  SchemaReader reader;
  Result<> result;
  for (Index agent = 0; agent < state.identities.size() && result; ++agent) {
    state.minds[agent].first_byte = size_of(state.memory);
    for_each_brain(definitions, state, agent, [&](const BrainDef& brain, const BrainRun& run) {
      const BrainMoves& stored = brains_[run.brain];
      // The second test keeps a forged file from claiming memory that it does not fill.
      if (stored.stored_bytes > rest.size() || state.memory.size() > 8 * old.size() + most_memory_bytes)
        result = failure("its brains' memory is not sound");
      if (!result) return;
      state.memory.resize(state.memory.size() + brain.memory_bytes);
      for (const Move& move : stored.moves) {
        for (Index item = 0; item < move.count && result; ++item)
          result =
              reader.read(rest.substr(move.from + item * move.stored_bytes, move.stored_bytes), *move.stored,
                          *move.own.info, &state.memory[run.first_byte + move.to + item * move.own.bytes]);
      }
      rest.remove_prefix(stored.stored_bytes);
    });
  }
  return result;
}

}  // namespace skulk
