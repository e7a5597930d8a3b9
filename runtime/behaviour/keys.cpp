#include "runtime/behaviour/keys.h"

#include <algorithm>

#include "core/base/text.h"
#include "runtime/behaviour/evaluate.h"

namespace skulk {

namespace {

ComputedText& kept_text(const Turn& turn, Index index) {
  return turn.memory_at<ComputedText>(turn.brain.text_memory +
                                      index * static_cast<Index>(sizeof(ComputedText)));
}

/// Copies a passing text to a place that no other key uses.
Value keep_text(const Turn& turn, Index slot, Value passing) {
  std::uint32_t used = 0;
  for (Index other = 0; other < turn.brain.keys.size(); ++other) {
    if (other != slot && turn.keys[other].is_text_in(TextHome::agent)) used |= 1U << turn.keys[other].index();
  }
  const auto free = static_cast<Index>(std::countr_one(used));
  if (free >= turn.brain.text_count) return turn.fail(Fault::too_many_texts);
  kept_text(turn, free) = turn.worker.texts[passing.index()];
  return Value::of_text(free, TextHome::agent);
}

/// As in BehaviorTree.CPP, a key that holds a number goes on holding that kind of number, where it can.
Value like_the_old(const Turn& turn, Value old, Value value) {
  const std::optional<double> number = old.kind == ValueKind::number ? number_in(turn, value) : std::nullopt;
  if (!number) return value;
  return old.is_whole() && *number == std::trunc(*number) ? Value::of_whole(*number)
                                                          : Value::of_number(*number);
}

Value converted(const Turn& turn, KeyType type, Value value) {
  const std::optional<double> number = number_in(turn, value);
  const bool is_text = value.kind == ValueKind::text;
  if (type == KeyType::flag && number) return Value::of_whole(*number != 0 ? 1 : 0);
  if (type == KeyType::whole && number && *number == std::trunc(*number)) return Value::of_whole(*number);
  if (type == KeyType::number && number) return Value::of_number(*number);
  if (type == KeyType::list && value.is_text_in(TextHome::definitions))
    return Value::of_list(value.index(), 0);
  if (type == KeyType::vector && value.kind != ValueKind::number)
    return Value::of_vector(as_position(turn, value));
  const bool fits = (type == KeyType::text && is_text) ||
                    (type == KeyType::list && value.kind == ValueKind::list) ||
                    (type == KeyType::place &&
                     (is_text || value.kind == ValueKind::vector || value.kind == ValueKind::agent));
  return fits ? value : turn.fail(Fault::wrong_type);
}

}  // namespace

std::string_view letters_of(const Turn& turn, Value text) {
  if (text.home() == TextHome::agent) return kept_text(turn, text.index()).view();
  if (text.home() == TextHome::worker) return turn.worker.texts[text.index()].view();
  const std::string_view whole = turn.stage.definitions.texts[text.index()].text;
  return whole.substr(std::min<std::size_t>(text.list_offset(), whole.size()));
}

Value make_text(const Turn& turn, std::string_view first, std::string_view second) {
  if (const Index known = second.empty() ? turn.stage.find_text(first) : no_index; known != no_index)
    return Value::of_text(known);
  ComputedText text{};
  if (first.size() + second.size() > text.letters.size()) return turn.fail(Fault::long_text);
  text.size = static_cast<std::uint8_t>(first.size() + second.size());
  std::ranges::copy(second, std::ranges::copy(first, text.letters.begin()).out);
  if (const Index known = turn.stage.find_text(text.view()); known != no_index) return Value::of_text(known);
  const Index place = turn.worker.next_text++ % size_of(turn.worker.texts);
  turn.worker.texts[place] = text;
  return Value::of_text(place, TextHome::worker);
}

Value store(const Turn& turn, Index slot, Value value) {
  const KeyType type = turn.brain.keys[slot].type;
  value = type == KeyType::any ? like_the_old(turn, turn.keys[slot], value) : converted(turn, type, value);
  if (value.is_text_in(TextHome::worker)) value = keep_text(turn, slot, value);
  if (turn.faulted()) return {};
  ++turn.key_writes[slot];
  if (turn.is_witnessed()) [[unlikely]]
    testify(turn, ReportKind::write, slot, value);
  return turn.keys[slot] = value;
}

void testify(const Turn& turn, ReportKind kind, Index subject, Value value) {
  turn.worker.reports.push_back(
      {.agent = turn.self, .logged = spell(turn, value), .kind = kind, .subject = subject, .value = value});
}

std::string spell(const Turn& turn, Value value) {
  switch (value.kind) {
    case ValueKind::unset: return "";
    case ValueKind::number: return format_number(value.number());
    case ValueKind::vector: return format_vector(value.vector());
    case ValueKind::agent: return name_of(turn.stage.definitions, turn.identities[value.index()]);
    default: return std::string(letters_of(turn, value));
  }
}

}  // namespace skulk
