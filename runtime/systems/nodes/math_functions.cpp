#include "runtime/systems/behaviour/function_parts.h"

namespace skulk {
namespace {

/// Exact at the quarter turns, so that a script may compare with 0 and 1.
portable::SinCos<double> sin_cos_of_degrees(const AgentContext& context, Value angle) {
  const double degrees = as_number(context, angle);
  if (!std::isfinite(degrees)) {
    context.fail(Fault::out_of_range);
    return {};
  }
  const double within_turn = std::fmod(degrees, 360);
  const double quarters = std::round(within_turn / 90);
  const auto [sin, cos] = portable::sin_cos(glm::radians(within_turn - 90 * quarters));
  const std::array<portable::SinCos<double>, 4> turned{
      {{sin, cos}, {cos, 0 - sin}, {0 - sin, -cos}, {-cos, sin}}};
  return turned.at(static_cast<std::size_t>(quarters + 4) % 4);
}

Value lerp(const AgentContext& context, const Arguments& in) {
  const double share = as_number(context, in[2]);
  if (number_in(context, in[0]))
    return Value::of_number(glm::mix(as_number(context, in[0]), as_number(context, in[1]), share));
  return Value::of_vector(
      glm::mix(as_position(context, in[0]), as_position(context, in[1]), static_cast<float>(share)));
}

constexpr std::array math_table{
    Function{"abs",
             {{{"n"}}},
             ValueKind::number,
             "The number without its sign.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(std::abs(as_number(context, in[0])));
             }},
    Function{"floor",
             {{{"n"}}},
             ValueKind::number,
             "The number rounded down.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(std::floor(as_number(context, in[0])));
             }},
    Function{"max",
             {{{"a"}, {"b"}}},
             ValueKind::number,
             "The greater of two numbers.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(std::max(as_number(context, in[0]), as_number(context, in[1])));
             }},
    Function{"min",
             {{{"a"}, {"b"}}},
             ValueKind::number,
             "The lesser of two numbers.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(std::min(as_number(context, in[0]), as_number(context, in[1])));
             }},
    Function{"vec",
             {{{"x"}, {"y"}, {"z"}}},
             ValueKind::vector,
             "A vector or position.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_vector(
                   Vec3(as_number(context, in[0]), as_number(context, in[1]), as_number(context, in[2])));
             }},
    Function{"sqrt",
             {{{"n"}}},
             ValueKind::number,
             "The square root. A number below zero is a fault.",
             [](const AgentContext& context, const Arguments& in) {
               const double number = as_number(context, in[0]);
               return number >= 0 ? Value::of_number(std::sqrt(number)) : context.fail(Fault::out_of_range);
             }},
    Function{"sin",
             {{{"degrees"}}},
             ValueKind::number,
             "The sine of an angle in degrees.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(sin_cos_of_degrees(context, in[0]).sin);
             }},
    Function{"cos",
             {{{"degrees"}}},
             ValueKind::number,
             "The cosine of an angle in degrees.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(sin_cos_of_degrees(context, in[0]).cos);
             }},
    Function{"atan2",
             {{{"y"}, {"x"}}},
             ValueKind::number,
             "The angle whose tangent is y / x, from -180 to 180 degrees. A vector's yaw is atan2(v.x, v.z).",
             [](const AgentContext& context, const Arguments& in) {
               const double y = as_number(context, in[0]);
               return Value::of_number(glm::degrees(portable::atan2(y, as_number(context, in[1]))));
             }},
    Function{"clamp",
             {{{"n"}, {"low"}, {"high"}}},
             ValueKind::number,
             "The number, raised to low or lowered to high if it lies beyond.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(
                   std::min(std::max(as_number(context, in[0]), as_number(context, in[1])),
                            as_number(context, in[2])));
             }},
    Function{"lerp",
             {{{"a", Function::Takes::anything}, {"b", Function::Takes::anything}, {"share"}}},
             ValueKind::unset,
             "The number or the place that lies a share of the way from a to b. A share of 2 lies as far "
             "again beyond b.",
             lerp},
    Function{"length",
             {takes::place("v")},
             ValueKind::number,
             "A vector's length.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(glm::length(as_position(context, in[0])));
             }},
    Function{"dot",
             {takes::place("a"), takes::place("b")},
             ValueKind::number,
             "The dot product. Of two directions, it is 1 if they agree, 0 at a right angle and -1 if they "
             "are opposed.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(glm::dot(as_position(context, in[0]), as_position(context, in[1])));
             }},
    Function{"normalize",
             {takes::place("v")},
             ValueKind::vector,
             "The vector with a length of 1. One without a length stays as it is.",
             [](const AgentContext& context, const Arguments& in) {
               const Vec3 vector = as_position(context, in[0]);
               const float length = glm::length(vector);
               return Value::of_vector(length > 0 ? vector / length : vector);
             }},
};

}  // namespace

std::span<const Function> math_functions() {
  return math_table;
}

}  // namespace skulk
