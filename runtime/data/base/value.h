#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "core/base/math.h"
#include "runtime/data/base/ref.h"

namespace skulk {

enum class ValueKind : std::uint32_t { unset, number, text, vector, agent, list };

/// Where a text's characters are stored.
enum class TextHome : std::uint32_t {
  definitions,
  agent,   ///< A computed text that a key holds.
  worker,  ///< A computed text that lasts only while an expression is evaluated.
};

/// The value of an expression or a blackboard key. Plain data: a text is an index into its TextHome.
struct Value {
  ValueKind kind = ValueKind::unset;
  std::array<std::uint32_t, 3> bits{};
  SKULK_FIELDS(kind, bits)

  static Value of_number(double number) {
    const auto halves = std::bit_cast<std::array<std::uint32_t, 2>>(number);
    return {ValueKind::number, {halves[0], halves[1], 0}};
  }
  /// A number marked as an integer, which BehaviorTree.CPP prints without decimals.
  static Value of_whole(double number) {
    Value value = of_number(number);
    value.bits[2] = 1;
    return value;
  }
  static Value of_truth(bool truth) { return of_number(truth ? 1 : 0); }
  static Value of_vector(Vec3 vector) { return {ValueKind::vector, std::bit_cast<decltype(bits)>(vector)}; }
  static Value of_text(Index text, TextHome home = TextHome::definitions) {
    return {ValueKind::text, {text, static_cast<std::uint32_t>(home), 0}};
  }
  /// A list: the ';'-separated items of one of Definitions::texts, from `offset` on.
  static Value of_list(Index text, Index offset) { return {ValueKind::list, {text, 0, offset}}; }
  static Value of_agent(Index agent) { return {ValueKind::agent, {agent, 0, 0}}; }

  [[nodiscard]] double number() const { return std::bit_cast<double>(std::array{bits[0], bits[1]}); }
  [[nodiscard]] Vec3 vector() const { return std::bit_cast<Vec3>(bits); }
  [[nodiscard]] bool is_whole() const { return kind == ValueKind::number && bits[2] != 0; }
  [[nodiscard]] TextHome home() const { return static_cast<TextHome>(bits[1]); }
  [[nodiscard]] bool is_text_in(TextHome place) const { return kind == ValueKind::text && home() == place; }
  [[nodiscard]] Index list_offset() const { return bits[2]; }
  /// The text's index for a text or a list, or the agent's row for an agent.
  [[nodiscard]] Index index() const { return bits[0]; }

  bool visit_references(auto& visit) {
    visit.require(kind != ValueKind::unset || bits == Value().bits);
    if (kind == ValueKind::agent) return visit(AsRef<Ref<Identity>>{bits[0]});
    if (is_text_in(TextHome::agent)) return visit(AsRef<Ref<row::KeptText>>{bits[0]});
    if (kind != ValueKind::text && kind != ValueKind::list) return true;
    visit.require(home() == TextHome::definitions);
    return visit(AsRef<Ref<InternedName>>{bits[0]});
  }
};

/// A text that a script has made.
struct ComputedText {
  std::uint8_t size;
  std::array<char, 63> letters;
  SKULK_FIELDS(size, letters)

  [[nodiscard]] std::string_view view() const {
    return {letters.data(), std::min<std::size_t>(size, letters.size())};
  }
};

}  // namespace skulk
