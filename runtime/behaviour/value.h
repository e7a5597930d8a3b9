#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/base/math.h"
#include "runtime/world/units.h"

namespace skulk {

enum class ValueKind : std::uint32_t { unset, number, text, vector, agent };

/// What an expression gives and a blackboard key holds. Plain data: a text is an index into
/// Definitions::texts.
struct Value {
  ValueKind kind = ValueKind::unset;
  std::array<std::uint32_t, 3> bits{};
  SKULK_FIELDS(kind, bits)

  static Value of_number(double number) {
    const auto halves = std::bit_cast<std::array<std::uint32_t, 2>>(number);
    return {ValueKind::number, {halves[0], halves[1], 0}};
  }
  static Value of_truth(bool truth) { return of_number(truth ? 1 : 0); }
  static Value of_vector(Vec3 vector) { return {ValueKind::vector, std::bit_cast<decltype(bits)>(vector)}; }
  static Value of_text(Index text) { return {ValueKind::text, {text, 0, 0}}; }
  static Value of_agent(Index agent) { return {ValueKind::agent, {agent, 0, 0}}; }

  [[nodiscard]] double number() const { return std::bit_cast<double>(std::array{bits[0], bits[1]}); }
  [[nodiscard]] Vec3 vector() const { return std::bit_cast<Vec3>(bits); }
  /// Of a text or an agent.
  [[nodiscard]] Index index() const { return bits[0]; }
};

}  // namespace skulk
