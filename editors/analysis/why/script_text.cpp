#include "editors/analysis/why/script_text.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace skulk {

namespace {

/// An operator's symbol, and how tightly it binds.
std::pair<std::string_view, int> notation_of(OpCode code) {
  switch (code) {
    case OpCode::then: return {";", 0};
    case OpCode::assign:
    case OpCode::initialise: return {":=", 1};
    case OpCode::choose: return {"?", 2};
    case OpCode::logical_or: return {"||", 3};
    case OpCode::logical_and: return {"&&", 4};
    case OpCode::compare: return {"", 5};
    case OpCode::bit_or: return {"|", 6};
    case OpCode::bit_xor: return {"^", 6};
    case OpCode::bit_and: return {"&", 6};
    case OpCode::join: return {"..", 7};
    case OpCode::add: return {"+", 7};
    case OpCode::subtract: return {"-", 7};
    case OpCode::multiply: return {"*", 8};
    case OpCode::divide: return {"/", 8};
    case OpCode::remainder: return {"%", 8};
    case OpCode::negate: return {"-", 9};
    case OpCode::logical_not: return {"!", 9};
    case OpCode::bit_not: return {"~", 9};
    default: return {"", 10};
  }
}

std::string constant_text(const Definitions& definitions, Value value) {
  if (value.kind == ValueKind::number) return format_number(value.number());
  if (value.kind == ValueKind::vector)
    return fmt::format("vec({})", replace_all(format_vector(value.vector()), " ", ", "));
  return value.kind == ValueKind::unset ? "''" : fmt::format("'{}'", definitions.texts[value.index()].text);
}

}  // namespace

std::vector<Index> operands_of(const Definitions& definitions, Index op) {
  const Op& code = definitions.code[op];
  std::vector<Index> operands;
  switch (code.code) {
    case OpCode::constant:
    case OpCode::key:
    case OpCode::self:
    case OpCode::in_state: break;
    case OpCode::assign:
    case OpCode::initialise: return {code.b};
    case OpCode::component: return {code.a};
    case OpCode::call: operands = {code.b, code.c, code.d}; break;
    case OpCode::compare:
      operands = {code.a};
      for (Index link = code.b; link != no_index; link = definitions.code[link].c)
        operands.push_back(definitions.code[link].b);
      break;
    default: operands = {code.a, code.b, code.c};
  }
  std::erase(operands, no_index);
  return operands;
}

bool any_op(const Definitions& definitions, Index op, const std::function<bool(Index)>& test) {
  return op != no_index && (test(op) || std::ranges::any_of(operands_of(definitions, op), [&](Index each) {
                              return any_op(definitions, each, test);
                            }));
}

std::string script_text(const Definitions& definitions, const BrainDef& brain, Index op) {
  const Op& code = definitions.code[op];
  const auto [symbol, binding] = notation_of(code.code);
  const auto text = [&](Index inner, int least_binding) {
    const std::string words = script_text(definitions, brain, inner);
    return notation_of(definitions.code[inner].code).second < least_binding ? "(" + words + ")" : words;
  };
  switch (code.code) {
    case OpCode::constant: return constant_text(definitions, definitions.constants[code.a]);
    case OpCode::key: return brain.keys[code.a].name;
    case OpCode::self: return "self";
    case OpCode::assign:
    case OpCode::initialise: return fmt::format("{} := {}", brain.keys[code.a].name, text(code.b, binding));
    case OpCode::in_state:
      return fmt::format("In('{}')",
                         code.a == no_index ? "" : definitions.texts[brain.chart.states[code.a].id].text);
    case OpCode::choose:
      return fmt::format("{} ? {} : {}", text(code.a, binding + 1), text(code.b, binding),
                         text(code.c, binding));
    case OpCode::component: return fmt::format("{}.{}", text(code.a, binding), "xyz"[code.b]);
    case OpCode::call: {
      std::vector<std::string> arguments;
      for (const Index argument : operands_of(definitions, op)) arguments.push_back(text(argument, 0));
      return fmt::format("{}({})", definitions.functions[code.a], fmt::join(arguments, ", "));
    }
    case OpCode::compare: {
      constexpr std::array relations{"==", "!=", "<", ">", "<=", ">="};
      std::string words = text(code.a, binding + 1);
      for (Index link = code.b; link != no_index; link = definitions.code[link].c)
        words += fmt::format(" {} {}", relations.at(definitions.code[link].a),
                             text(definitions.code[link].b, binding + 1));
      return words;
    }
    default: break;
  }
  return code.b == no_index
             ? fmt::format("{}{}", symbol, text(code.a, binding))
             : fmt::format("{} {} {}", text(code.a, binding), symbol, text(code.b, binding + 1));
}

}  // namespace skulk
