#include "runtime/behaviour/evaluate.h"

#include "core/base/text.h"
#include "runtime/behaviour/functions.h"

namespace skulk {
namespace {

constexpr double equal_within = 0x1p-23;  // As in BehaviorTree.CPP.

const TextDef& text_of(const Turn& turn, Value value) {
  return turn.stage.definitions.texts[value.index()];
}

Value vector_arithmetic(const Turn& turn, OpCode code, Value a, Value b) {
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
    return text_of(turn, a).text.compare(text_of(turn, b).text);
  if (!ordering && a.kind == ValueKind::vector && b.kind == ValueKind::vector)
    return glm::distance(a.vector(), b.vector());
  if (!ordering && (a.kind == ValueKind::agent || b.kind == ValueKind::agent))
    return as_agent(turn, a) == as_agent(turn, b) ? 0 : 1;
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
    case OpCode::bit_and: return of_bits(bits(a) & bits(b));
    case OpCode::bit_or: return of_bits(bits(a) | bits(b));
    case OpCode::bit_xor: return of_bits(bits(a) ^ bits(b));
    case OpCode::logical_and: return Value::of_truth(as_truth(turn, a) && as_truth(turn, b));
    case OpCode::logical_or: return Value::of_truth(as_truth(turn, a) || as_truth(turn, b));
    default: return arithmetic(turn, op.code, a, b);
  }
}

}  // namespace

Value evaluate(const Turn& turn, Index op_index) {
  const Op& op = turn.stage.definitions.code[op_index];
  switch (op.code) {
    case OpCode::constant: return turn.stage.definitions.constants[op.a];
    case OpCode::key:
      return turn.keys[op.a].kind == ValueKind::unset ? turn.fail(Fault::unset_key) : turn.keys[op.a];
    case OpCode::self: return Value::of_agent(turn.self);
    case OpCode::assign: {
      const Value value = evaluate(turn, op.b);
      if (!turn.faulted()) turn.keys[op.a] = value;
      return value;
    }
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

double as_number(const Turn& turn, Value value) {
  if (value.kind == ValueKind::number) return value.number();
  if (value.kind == ValueKind::text) {
    const std::string& text = text_of(turn, value).text;
    if (text == "true" || text == "false") return text == "true" ? 1 : 0;
    if (const auto number = parse_number(text)) return *number;
  }
  turn.fail(Fault::not_a_number);
  return 0;
}

bool as_truth(const Turn& turn, Value value) {
  return as_number(turn, value) != 0;
}

Index as_agent(const Turn& turn, Value value) {
  if (value.kind == ValueKind::agent) return value.index();
  const bool names_actor = value.kind == ValueKind::text && text_of(turn, value).meaning == Meaning::actor;
  return names_actor ? text_of(turn, value).index : no_index;
}

Vec3 as_position(const Turn& turn, Value value) {
  if (value.kind == ValueKind::vector) return value.vector();
  if (const Index agent = as_agent(turn, value); agent != no_index) return turn.bodies[agent].position;
  if (value.kind == ValueKind::text && text_of(turn, value).meaning == Meaning::place)
    return text_of(turn, value).position;
  turn.fail(Fault::not_a_place);
  return {};
}

}  // namespace skulk
