#include "editors/compiler/brains/port_compiler.h"

namespace skulk {

namespace {

Result<CompiledScript> compile_reference(const PropertyDecl& port, std::string_view key,
                                         const ScriptSite& site) {
  if (port.kind == PropertyKind::output) return CompiledScript{site.use(key, KeyUse::Kind::creates)};
  if (CompiledScript value; site.parameter && site.parameter(key, value)) {
    if (value.gives != ValueKind::unset && port.holds_number() != (value.gives == ValueKind::number))
      return failure("the parameter {} is not given {}; change its value", in_quotes(key),
                     port.holds_number() ? "a number" : "a place");
    return value;
  }
  const Index slot = site.use(key, KeyUse::Kind::reads);
  const KeyType type = site.keys.keys[slot].type;
  const bool is_number = type == KeyType::flag || type == KeyType::whole || type == KeyType::number;
  const bool may_be_text = type == KeyType::any || type == KeyType::text;
  const bool wants_name = port.kind == PropertyKind::place || port.kind == PropertyKind::object ||
                          port.kind == PropertyKind::event;
  if (port.holds_number() ? !is_number && !may_be_text : wants_name && (is_number || type == KeyType::list))
    return failure("the key {} holds {}, and {} is needed; use another key", in_quotes(key), noun_for(type),
                   port.holds_number()                ? "a number"
                   : port.kind == PropertyKind::place ? "a place"
                                                      : "a name");
  return CompiledScript{site.code.op({OpCode::key, slot})};
}

Result<CompiledScript> compile_expression(const PropertyDecl& port, std::string_view script,
                                          const ScriptSite& site) {
  Result<CompiledScript> compiled = compile_script(script, site);
  if (!compiled) return compiled;
  if (compiled->has_effect)
    return failure(
        "a port's expression must change nothing, since it may be read more than once; use a Script node");
  const ValueKind kind = compiled->gives;
  if (port.holds_number() ? kind == ValueKind::vector || kind == ValueKind::agent : kind == ValueKind::number)
    return failure("the expression does not give {}; change it",
                   port.holds_number() ? "a number" : "a place");
  return compiled;
}

CompiledScript compile_key_name(const PropertyDecl& port, std::string_view key, const ScriptSite& site) {
  const bool only_own = port.facts.of == "own";
  const Index slot = site.use(key, port.facts.writes ? KeyUse::Kind::creates
                                   : only_own        ? KeyUse::Kind::changes
                                                     : KeyUse::Kind::reads);
  return {only_own && (key.starts_with('@') || !site.keys.name(site.scope, key).is_own) ? no_index : slot};
}

Result<CompiledScript> compile_literal(const PropertyDecl& port, std::string_view text,
                                       const ScriptSite& site) {
  CodeBuilder& code = site.code;
  const auto value = port.parse(text);
  if (!value) return tl::unexpected(value.error());
  if (const auto* number = std::get_if<double>(&*value))
    return CompiledScript{code.constant(Value::of_number(*number))};
  if (const auto* vector = std::get_if<Vec3>(&*value))
    return CompiledScript{code.constant(Value::of_vector(*vector))};
  const auto& name = std::get<std::string>(*value);
  if (const auto numbers = parse_numbers(name);
      port.kind == PropertyKind::place && numbers && numbers->size() == 3)
    return CompiledScript{code.constant(Value::of_vector(Vec3((*numbers)[0], (*numbers)[1], (*numbers)[2])))};
  if (port.kind == PropertyKind::state) return CompiledScript{.op = site.state_test(name), .states = {name}};
  CompiledScript compiled{code.constant(Value::of_text(code.text(name)))};
  if (port.kind == PropertyKind::place || port.kind == PropertyKind::object) compiled.places.push_back(name);
  if (port.kind == PropertyKind::event) compiled.events.push_back(name);
  if (port.kind == PropertyKind::setting) compiled.names.emplace_back(port.facts.of, name);
  if (port.kind == PropertyKind::tags) compiled.names.emplace_back("tag", name);
  if (port.kind == PropertyKind::file) compiled.names.emplace_back("file", name);
  return compiled;
}

}  // namespace

bool is_computed_in_play(const PropertyDecl& port, std::string_view text) {
  const bool is_fixed = port.kind == PropertyKind::script || port.kind == PropertyKind::state ||
                        port.kind == PropertyKind::tree ||
                        (port.kind == PropertyKind::key && port.facts.of != "watched");
  return is_fixed && braced_key(text);
}

Result<CompiledScript> compile_port(const PropertyDecl& port, std::string_view text, const ScriptSite& site) {
  if (is_computed_in_play(port, text))
    return failure(
        "Skulk must know this before Play, so it cannot come from the key {}; write it without braces",
        in_quotes(*braced_key(text)));
  if (port.kind == PropertyKind::script) return compile_script(text, site);
  if (const auto script = port_expression(port, text)) return compile_expression(port, *script, site);
  std::optional<std::string_view> key = braced_key(text);
  if (key == "=" || trim(text) == "=") key = port.name;
  if (port.kind == PropertyKind::key) return compile_key_name(port, key.value_or(trim(text)), site);
  return key ? compile_reference(port, *key, site) : compile_literal(port, text, site);
}

Result<> check_port_text(const PropertyDecl& port, std::string_view text) {
  Definitions scratch;
  CodeBuilder code(scratch);
  Blackboard blackboard;

  return compile_port(port, text, {code, blackboard, {}}).map([](const CompiledScript& /*unused*/) {});
}

}  // namespace skulk
