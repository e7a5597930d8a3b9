#include "runtime/systems/behaviour/keys.h"

#include <algorithm>

#include "core/base/text.h"
#include "runtime/systems/behaviour/evaluate.h"

namespace skulk {

namespace {

ComputedText& kept_text(const AgentContext& context, Index index) {
  return context.memory_at<ComputedText>(context.brain.text_memory +
                                         index * static_cast<Index>(sizeof(ComputedText)));
}

/// Copies a passing text to a place that no other key uses.
Value keep_text(const AgentContext& context, Index slot, Value passing) {
  std::uint32_t used = 0;
  for (Index other = 0; other < context.brain.keys.size(); ++other) {
    if (other != slot && context.keys[other].is_text_in(TextHome::agent))
      used |= 1U << context.keys[other].index();
  }
  const auto free = static_cast<Index>(std::countr_one(used));
  if (free >= context.brain.text_count) return context.fail(Fault::too_many_texts);
  kept_text(context, free) = context.worker.texts[passing.index()];
  return Value::of_text(free, TextHome::agent);
}

/// As in BehaviorTree.CPP, a key that holds a number goes on holding that kind of number, where it can.
Value like_the_old(const AgentContext& context, Value old, Value value) {
  const std::optional<double> number =
      old.kind == ValueKind::number ? number_in(context, value) : std::nullopt;
  if (!number) return value;
  return old.is_whole() && *number == std::trunc(*number) ? Value::of_whole(*number)
                                                          : Value::of_number(*number);
}

Value converted(const AgentContext& context, KeyType type, Value value) {
  const std::optional<double> number = number_in(context, value);
  const bool is_text = value.kind == ValueKind::text;
  if (type == KeyType::flag && number) return Value::of_whole(*number != 0 ? 1 : 0);
  if (type == KeyType::whole && number && *number == std::trunc(*number)) return Value::of_whole(*number);
  if (type == KeyType::number && number) return Value::of_number(*number);
  if (type == KeyType::list && value.is_text_in(TextHome::definitions))
    return Value::of_list(value.index(), 0);
  if (type == KeyType::vector && value.kind != ValueKind::number)
    return Value::of_vector(as_position(context, value));
  const bool fits = (type == KeyType::text && is_text) ||
                    (type == KeyType::list && value.kind == ValueKind::list) ||
                    (type == KeyType::place &&
                     (is_text || value.kind == ValueKind::vector || value.kind == ValueKind::agent));
  return fits ? value : context.fail(Fault::wrong_type);
}

}  // namespace

std::string_view letters_of(const AgentContext& context, Value text) {
  if (text.home() == TextHome::agent) return kept_text(context, text.index()).view();
  if (text.home() == TextHome::worker) return context.worker.texts[text.index()].view();
  const std::string_view whole = context.loaded_level.definitions.texts[text.index()].text;
  return whole.substr(std::min<std::size_t>(text.list_offset(), whole.size()));
}

Value make_text(const AgentContext& context, std::string_view first, std::string_view second) {
  if (const Index known = second.empty() ? context.loaded_level.find_text(first) : no_index;
      known != no_index)
    return Value::of_text(known);
  ComputedText text{};
  if (first.size() + second.size() > text.letters.size()) return context.fail(Fault::long_text);
  text.size = static_cast<std::uint8_t>(first.size() + second.size());
  std::ranges::copy(second, std::ranges::copy(first, text.letters.begin()).out);
  if (const Index known = context.loaded_level.find_text(text.view()); known != no_index)
    return Value::of_text(known);
  const Index place = context.worker.next_text++ % size_of(context.worker.texts);
  context.worker.texts[place] = text;
  return Value::of_text(place, TextHome::worker);
}

Value store(const AgentContext& context, Index slot, Value value) {
  const KeyType type = context.brain.keys[slot].type;
  value = type == KeyType::any ? like_the_old(context, context.keys[slot], value)
                               : converted(context, type, value);
  if (value.is_text_in(TextHome::worker)) value = keep_text(context, slot, value);
  if (context.faulted()) return {};
  ++context.key_writes[slot];
  if (context.is_witnessed()) [[unlikely]]
    testify(context, ReportKind::write, slot, value);
  return context.keys[slot] = value;
}

void testify(const AgentContext& context, ReportKind kind, Index subject, Value value) {
  context.worker.reports.push_back({.agent = context.self,
                                    .logged = spell(context, value),
                                    .kind = kind,
                                    .subject = subject,
                                    .value = value});
}

std::string spell(const AgentContext& context, Value value) {
  switch (value.kind) {
    case ValueKind::unset: return "";
    case ValueKind::number: return format_number(value.number());
    case ValueKind::vector: return format_vector(value.vector());
    case ValueKind::agent:
      return name_of(context.loaded_level.definitions, context.identities[value.index()]);
    default: return std::string(letters_of(context, value));
  }
}

}  // namespace skulk
