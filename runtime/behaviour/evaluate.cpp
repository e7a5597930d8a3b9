#include "runtime/behaviour/evaluate.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "runtime/behaviour/functions.h"
#include "runtime/behaviour/keys.h"

namespace skulk {
namespace {

constexpr double equal_within = 0x1p-23;  // As in BehaviorTree.CPP.

Value join(const Turn& turn, Value a, Value b) {
  using Digits = std::array<char, sizeof(ComputedText)>;
  const auto letters = [&](Value value, Digits& digits) -> std::string_view {
    if (value.kind == ValueKind::text) return letters_of(turn, value);
    if (value.kind != ValueKind::number) turn.fail(Fault::wrong_operands);
    return {digits.data(), fmt::format_to_n(digits.data(), digits.size(), "{:.{}f}", value.number(),
                                            value.is_whole() ? 0 : 6)
                               .out};
  };
  Digits left;
  Digits right;
  return make_text(turn, letters(a, left), letters(b, right));
}

Value vector_arithmetic(const Turn& turn, OpCode code, Value a, Value b) {
  if (a.kind == ValueKind::text && b.kind == ValueKind::text && code == OpCode::add) return join(turn, a, b);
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
    return vector_arithmetic(turn, code, b, a);
  return turn.fail(Fault::wrong_operands);
}

Value arithmetic(const Turn& turn, OpCode code, Value a, Value b) {
  if (a.kind != ValueKind::number || b.kind != ValueKind::number) return vector_arithmetic(turn, code, a, b);
  switch (code) {
    case OpCode::add: return Value::of_number(a.number() + b.number());
    case OpCode::subtract: return Value::of_number(a.number() - b.number());
    case OpCode::multiply: return Value::of_number(a.number() * b.number());
    default: return Value::of_number(a.number() / b.number());
  }
}

std::uint64_t as_bits(const Turn& turn, double number) {
  if (std::abs(number) < 0x1p53 && number == std::trunc(number))
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(number));
  turn.fail(Fault::not_whole);
  return 0;
}

Value of_bits(std::uint64_t bits) {
  return Value::of_number(static_cast<double>(static_cast<std::int64_t>(bits)));
}

/// Less than, equal to or greater than zero, as `a` is to `b`. Positions and agents have no order.
double difference(const Turn& turn, Value a, Value b, bool ordering) {
  if (a.kind == ValueKind::text && b.kind == ValueKind::text)
    return letters_of(turn, a).compare(letters_of(turn, b));
  if (!ordering && a.kind == ValueKind::vector && b.kind == ValueKind::vector)
    return glm::distance(a.vector(), b.vector());
  if (!ordering && (a.kind == ValueKind::agent || b.kind == ValueKind::agent))
    return as_agent(turn, a) == as_agent(turn, b) ? 0 : 1;
  // A function that finds no place gives ''.
  if (!ordering && std::minmax(a.kind, b.kind) == std::minmax(ValueKind::text, ValueKind::vector)) return 1;
  const double left = as_number(turn, a);
  const double right = as_number(turn, b);
  return left == right ? 0 : left - right;
}

bool holds(const Turn& turn, Relation relation, Value a, Value b) {
  const double gap = difference(turn, a, b, relation != Relation::equal && relation != Relation::unequal);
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

Value compare_chain(const Turn& turn, const Op& op) {
  Value left = evaluate(turn, op.a);
  for (Index at = op.b; at != no_index;) {
    const Op& link = turn.stage.definitions.code[at];
    const Value right = evaluate(turn, link.b);
    if (!holds(turn, static_cast<Relation>(link.a), left, right)) return Value::of_truth(false);
    left = right;
    at = link.c;
  }
  return Value::of_truth(true);
}

Value call(const Turn& turn, const Op& op) {
  Arguments arguments{};
  const std::array operands{op.b, op.c, op.d};
  for (std::size_t i = 0; i < operands.size() && operands[i] != no_index; ++i)
    arguments[i] = evaluate(turn, operands[i]);
  return turn.faulted() ? Value() : turn.stage.functions[op.a]->run(turn, arguments);
}

/// Both sides are always evaluated, left first, even for && and ||.
Value binary(const Turn& turn, const Op& op) {
  const Value a = evaluate(turn, op.a);
  const Value b = evaluate(turn, op.b);
  const auto bits = [&](Value value) { return as_bits(turn, as_number(turn, value)); };
  switch (op.code) {
    case OpCode::then: return b;
    case OpCode::join: return join(turn, a, b);
    case OpCode::bit_and: return of_bits(bits(a) & bits(b));
    case OpCode::bit_or: return of_bits(bits(a) | bits(b));
    case OpCode::bit_xor: return of_bits(bits(a) ^ bits(b));
    case OpCode::logical_and: return Value::of_truth(as_truth(turn, a) && as_truth(turn, b));
    case OpCode::logical_or: return Value::of_truth(as_truth(turn, a) || as_truth(turn, b));
    default: return arithmetic(turn, op.code, a, b);
  }
}

Value compute(const Turn& turn, const Op& op) {
  switch (op.code) {
    case OpCode::constant: return turn.stage.definitions.constants[op.a];
    case OpCode::key: {
      const Value value = turn.keys[op.a];
      // A copy, since the rest of the expression may write the key.
      if (value.is_text_in(TextHome::agent)) return make_text(turn, letters_of(turn, value));
      return value.kind == ValueKind::unset ? turn.fail(Fault::unset_key) : value;
    }
    case OpCode::self: return Value::of_agent(turn.self);
    case OpCode::initialise:
      if (turn.key_writes[op.a] > 0) return turn.keys[op.a];
      [[fallthrough]];
    case OpCode::assign: return store(turn, op.a, evaluate(turn, op.b));
    case OpCode::in_state:
      return Value::of_truth(op.a != no_index &&
                             turn.statuses[turn.brain.first_state() + op.a] == Status::running);
    case OpCode::choose: return evaluate(turn, as_truth(turn, evaluate(turn, op.a)) ? op.b : op.c);
    case OpCode::call: return call(turn, op);
    case OpCode::component:
      return Value::of_number(as_position(turn, evaluate(turn, op.a))[static_cast<int>(op.b)]);
    case OpCode::compare: return compare_chain(turn, op);
    case OpCode::negate:
      return arithmetic(turn, OpCode::multiply, evaluate(turn, op.a), Value::of_number(-1));
    case OpCode::logical_not: return Value::of_truth(!as_truth(turn, evaluate(turn, op.a)));
    case OpCode::bit_not: return of_bits(~as_bits(turn, std::trunc(as_number(turn, evaluate(turn, op.a)))));
    default: return binary(turn, op);
  }
}

}  // namespace

Value evaluate(const Turn& turn, Index op) {
  const Value value = compute(turn, turn.stage.definitions.code[op]);
  if (turn.is_witnessed()) [[unlikely]]
    testify(turn, ReportKind::value, op, value);
  return value;
}

std::optional<double> number_in(const Turn& turn, Value value) {
  if (value.kind == ValueKind::number) return value.number();
  if (value.kind != ValueKind::text) return std::nullopt;
  const std::string_view text = letters_of(turn, value);
  if (text == "true" || text == "True" || text == "TRUE") return 1;
  if (text == "false" || text == "False" || text == "FALSE") return 0;
  return parse_number(text);
}

const TextDef& as_object(const Turn& turn, Value value) {
  return turn.stage.definitions.texts[value.is_text_in(TextHome::definitions) ? value.index() : empty_text];
}

Index as_agent(const Turn& turn, Value value) {
  if (value.kind == ValueKind::agent) return value.index();
  const TextDef& named = as_object(turn, value);
  for (Index agent = size_of(turn.definitions().actors);
       named.meaning == Meaning::spawned && agent < turn.identities.size(); ++agent) {
    if (turn.identities[agent].spawner == named.index && turn.identities[agent].number == named.object)
      return agent;
  }
  return named.meaning == Meaning::actor ? named.index : no_index;
}

Vec3 as_position(const Turn& turn, Value value) {
  if (value.kind == ValueKind::vector) return value.vector();
  if (const Index agent = as_agent(turn, value); agent != no_index) return turn.bodies[agent].position;
  if (as_object(turn, value).meaning == Meaning::place) return as_object(turn, value).position;
  if (as_object(turn, value).meaning == Meaning::attachment)
    return turn.attachment(as_object(turn, value).index);
  turn.fail(Fault::not_a_place);
  return {};
}

}  // namespace skulk
