#include "core/assets/tree_types.h"
#include "editors/compiler/brains/brain_builder.h"

namespace skulk {
namespace {

HostPortDef compile_host_port(BrainBuilder& builder, Index node, const Element& port) {
  const PortModelType& type = input_port_type;
  const Element& element = builder.project[builder.sources.parts[node]];
  const Index scope = builder.sources.scopes[node];
  HostPortDef def{port[type.name]};
  const bool reads = port.tag != output_port_type.facts.tag;
  const bool writes = port.tag != input_port_type.facts.tag;
  const auto literal = [&](Handle holder, std::string_view text) {
    const auto value = parse_key_value(key_type_named(port[type.type]), text, builder.code);
    if (!value) builder.report.error(holder, "{}: {}", def.name, value.error());
    return value.value_or(Value());
  };
  if (const auto stand_in = port.text(type.stand_in.name)) def.stand_in = literal(port.handle, *stand_in);

  const auto given = element.text(def.name);
  const auto text = given ? given : port.text(type.initial.name);
  if (!text) return def;
  const Handle holder = given ? element.handle : port.handle;
  if (const auto braced = braced_key(*text)) {
    const std::string_view key = braced == "=" ? def.name : *braced;
    Blackboard& keys = builder.sources.keys;
    const Index slot = given ? keys.name(scope, key).slot
                             : keys.use(scope, key,
                                        {holder, std::string(type.initial.name),
                                         writes ? KeyUse::Kind::creates : KeyUse::Kind::reads});
    if (reads) def.input = builder.code.op({OpCode::key, slot});
    if (writes) def.output = slot;
    builder.makes_texts = builder.makes_texts || writes;
  } else if (reads) {
    def.input = builder.code.constant(literal(holder, *text));
  } else if (given) {
    builder.report.error(holder, "{} is an output; name a key, as in {{{}}}", def.name, trim(*text));
  }
  return def;
}

}  // namespace

HostNodeDef compile_host_node(BrainBuilder& builder, Index node, Handle model) {
  constexpr std::array results{Status::success, Status::failure, Status::running};
  const Project& project = builder.project;
  const NodeModelType& type = action_model_type;
  const bool is_condition = project.type_of(model) == &condition_model_type;
  if (const auto text = project[model].text(type.stand_in.name); text && !type.stand_in.parse(*text))
    builder.report.error(model, "{}: {}", type.stand_in.name, type.stand_in.parse(*text).error());
  const StandInResult stand_in =
      project[model]
          .given(type.stand_in)
          .value_or(is_condition ? StandInResult::failure : StandInResult::success);
  HostNodeDef def{node, project[model][type.id], static_cast<std::uint8_t>(is_condition),
                  results.at(static_cast<std::size_t>(stand_in))};
  for (const Handle port : project[model].children) {
    if (project.type_of(port) != nullptr)
      def.ports.push_back(compile_host_port(builder, node, project[port]));
  }
  return def;
}

}  // namespace skulk
