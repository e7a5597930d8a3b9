#include "runtime/systems/behaviour/evaluate.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "runtime/systems/behaviour/functions.h"
#include "runtime/systems/behaviour/keys.h"

namespace skulk {
namespace {

constexpr double equal_within = 0x1p-23;  // As in BehaviorTree.CPP.

Value join(const AgentContext& context, Value a, Value b) {
  using Digits = std::array<char, sizeof(ComputedText)>;
  const auto letters = [&](Value value, Digits& digits) -> std::string_view {
    if (value.kind == ValueKind::text) return letters_of(context, value);
    if (value.kind != ValueKind::number) context.fail(Fault::wrong_operands);
    return {digits.data(), fmt::format_to_n(digits.data(), digits.size(), "{:.{}f}", value.number(),
                                            value.is_whole() ? 0 : 6)
                               .out};
  };
  Digits left;
  Digits right;
  return make_text(context, letters(a, left), letters(b, right));
}

Value vector_arithmetic(const AgentContext& context, OpCode code, Value a, Value b) {
  if (a.kind == ValueKind::text && b.kind == ValueKind::text && code == OpCode::add)
    return join(context, a, b);
  const bool left = a.kind == ValueKind::vector;
  const bool right = b.kind == ValueKind::vector;
  if (left && right && code == OpCode::add) return Value::of_vector(a.vector() + b.vector());
  if (left && right && code == OpCode::subtract) return Value::of_vector(a.vector() - b.vector());
  if (left && b.kind == ValueKind::number) {
    const auto factor = static_cast<float>(b.number());
    if (code == OpCode::multiply) return Value::of_vector(a.vector() * factor);
    if (code == OpCode::divide) return Value::of_vector(a.vector() / factor);
  }
  if (right && a.kind == ValueKind::number && code == OpCode::multiply)
    return vector_arithmetic(context, code, b, a);
  return context.fail(Fault::wrong_operands);
}

Value arithmetic(const AgentContext& context, OpCode code, Value a, Value b) {
  if (a.kind != ValueKind::number || b.kind != ValueKind::number)
    return vector_arithmetic(context, code, a, b);
  switch (code) {
    case OpCode::add: return Value::of_number(a.number() + b.number());
    case OpCode::subtract: return Value::of_number(a.number() - b.number());
    case OpCode::multiply: return Value::of_number(a.number() * b.number());
    case OpCode::remainder: return Value::of_number(std::fmod(a.number(), b.number()));
    default: return Value::of_number(a.number() / b.number());
  }
}

std::uint64_t as_bits(const AgentContext& context, double number) {
  if (std::abs(number) < 0x1p53 && number == std::trunc(number))
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(number));
  context.fail(Fault::not_whole);
  return 0;
}

Value of_bits(std::uint64_t bits) {
  return Value::of_number(static_cast<double>(static_cast<std::int64_t>(bits)));
}

/// Less than, equal to or greater than zero, as `a` is to `b`. Positions and agents have no order.
double difference(const AgentContext& context, Value a, Value b, bool ordering) {
  if (a.kind == ValueKind::text && b.kind == ValueKind::text)
    return letters_of(context, a).compare(letters_of(context, b));
  if (!ordering && a.kind == ValueKind::vector && b.kind == ValueKind::vector)
    return glm::distance(a.vector(), b.vector());
  if (!ordering && (a.kind == ValueKind::agent || b.kind == ValueKind::agent))
    return as_agent(context, a) == as_agent(context, b) ? 0 : 1;
  // A function that finds no place gives ''.
  if (!ordering && std::minmax(a.kind, b.kind) == std::minmax(ValueKind::text, ValueKind::vector)) return 1;
  const double left = as_number(context, a);
  const double right = as_number(context, b);
  return left == right ? 0 : left - right;
}

bool holds(const AgentContext& context, Relation relation, Value a, Value b) {
  const double gap = difference(context, a, b, relation != Relation::equal && relation != Relation::unequal);
  switch (relation) {
    case Relation::equal: return std::abs(gap) <= equal_within;
    case Relation::unequal: return std::abs(gap) > equal_within || std::isnan(gap);
    case Relation::less: return gap < 0 || std::isnan(gap);
    case Relation::greater: return gap > 0 || std::isnan(gap);
    case Relation::at_most: return gap <= 0 || std::isnan(gap);
    case Relation::at_least: break;
  }
  return gap >= 0 || std::isnan(gap);
}

Value compare_chain(const AgentContext& context, const Op& op) {
  Value left = evaluate(context, op.a);
  for (Index at = op.b; at != no_index;) {
    const Op& link = context.loaded_level.definitions.code[at];
    const Value right = evaluate(context, link.b);
    if (!holds(context, static_cast<Relation>(link.a), left, right)) return Value::of_truth(false);
    left = right;
    at = link.c;
  }
  return Value::of_truth(true);
}

Value call(const AgentContext& context, const Op& op) {
  Arguments arguments{};
  const std::array operands{op.b, op.c, op.d};
  for (std::size_t i = 0; i < operands.size() && operands[i] != no_index; ++i)
    arguments[i] = evaluate(context, operands[i]);
  return context.faulted() ? Value() : context.loaded_level.functions[op.a]->run(context, arguments);
}

/// Both sides are always evaluated, left first, even for && and ||.
Value binary(const AgentContext& context, const Op& op) {
  const Value a = evaluate(context, op.a);
  const Value b = evaluate(context, op.b);
  const auto bits = [&](Value value) { return as_bits(context, as_number(context, value)); };
  switch (op.code) {
    case OpCode::then: return b;
    case OpCode::join: return join(context, a, b);
    case OpCode::bit_and: return of_bits(bits(a) & bits(b));
    case OpCode::bit_or: return of_bits(bits(a) | bits(b));
    case OpCode::bit_xor: return of_bits(bits(a) ^ bits(b));
    case OpCode::logical_and: return Value::of_truth(as_truth(context, a) && as_truth(context, b));
    case OpCode::logical_or: return Value::of_truth(as_truth(context, a) || as_truth(context, b));
    default: return arithmetic(context, op.code, a, b);
  }
}

Value compute(const AgentContext& context, const Op& op) {
  switch (op.code) {
    case OpCode::constant: return context.loaded_level.definitions.constants[op.a];
    case OpCode::key: {
      const Value value = context.keys[op.a];
      // A copy, since the rest of the expression may write the key.
      if (value.is_text_in(TextHome::agent)) return make_text(context, letters_of(context, value));
      return value.kind == ValueKind::unset ? context.fail(Fault::unset_key) : value;
    }
    case OpCode::self: return Value::of_agent(context.self);
    case OpCode::initialise:
      if (context.key_writes[op.a] > 0) return context.keys[op.a];
      [[fallthrough]];
    case OpCode::assign: return store(context, op.a, evaluate(context, op.b));
    case OpCode::in_state:
      return Value::of_truth(op.a != no_index &&
                             context.statuses[context.brain.first_state() + op.a] == Status::running);
    case OpCode::choose: return evaluate(context, as_truth(context, evaluate(context, op.a)) ? op.b : op.c);
    case OpCode::call: return call(context, op);
    case OpCode::component:
      return Value::of_number(as_position(context, evaluate(context, op.a))[static_cast<int>(op.b)]);
    case OpCode::compare: return compare_chain(context, op);
    case OpCode::negate:
      return arithmetic(context, OpCode::multiply, evaluate(context, op.a), Value::of_number(-1));
    case OpCode::logical_not: return Value::of_truth(!as_truth(context, evaluate(context, op.a)));
    case OpCode::bit_not:
      return of_bits(~as_bits(context, std::trunc(as_number(context, evaluate(context, op.a)))));
    default: return binary(context, op);
  }
}

}  // namespace

Value evaluate(const AgentContext& context, Index op) {
  const Value value = compute(context, context.loaded_level.definitions.code[op]);
  if (context.is_witnessed()) [[unlikely]]
    testify(context, ReportKind::value, op, value);
  return value;
}

std::optional<double> number_in(const AgentContext& context, Value value) {
  if (value.kind == ValueKind::number) return value.number();
  if (value.kind != ValueKind::text) return std::nullopt;
  const std::string_view text = letters_of(context, value);
  if (text == "true" || text == "True" || text == "TRUE") return 1;
  if (text == "false" || text == "False" || text == "FALSE") return 0;
  return parse_number(text);
}

const InternedName& as_object(const AgentContext& context, Value value) {
  return context.loaded_level.definitions
      .texts[value.is_text_in(TextHome::definitions) ? value.index() : empty_text];
}

Index as_agent(const AgentContext& context, Value value) {
  if (value.kind == ValueKind::agent) return value.index();
  const InternedName& named = as_object(context, value);
  if (named.meaning == Meaning::spawned)
    return context.worker.spatial_index.agent_called(named, context.world());
  return named.meaning == Meaning::actor ? named.index : no_index;
}

Vec3 as_position(const AgentContext& context, Value value) {
  if (value.kind == ValueKind::vector) return value.vector();
  if (const Index agent = as_agent(context, value); agent != no_index) return context.bodies[agent].position;
  if (as_object(context, value).meaning == Meaning::place) return as_object(context, value).position;
  if (as_object(context, value).meaning == Meaning::attachment)
    return context.attachment(as_object(context, value).index);
  context.fail(Fault::not_a_place);
  return {};
}

}  // namespace skulk
