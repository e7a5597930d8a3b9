#include "editors/compiler/brains/blackboard.h"

#include "core/base/text.h"

namespace skulk {

Blackboard::Blackboard(std::span<const KeyDef> known) {
  for (const KeyDef& key : known) {
    add_own(outermost, key.name);
    keys.back() = key;
  }
}

Index Blackboard::add(Name name) {
  if (name.origin == no_index) name.origin = size_of(names);
  scopes[name.scope].names[name.spelling] = size_of(names);
  names.push_back(std::move(name));
  return size_of(names) - 1;
}

Blackboard::Name& Blackboard::add_own(Index scope, std::string_view spelling) {
  keys.push_back({scopes[scope].prefix + std::string(spelling)});
  return names[add({std::string(spelling), scope, size_of(keys) - 1, no_index})];
}

void Blackboard::add_alias(Index scope, std::string_view spelling, Index slot) {
  add({std::string(spelling), scope, slot, no_index, false});
}

Index Blackboard::name_index(Index scope, std::string_view spelling) {
  if (spelling.starts_with('@'))
    return name_index(outermost, spelling.substr(std::min(spelling.find_first_not_of('@'), spelling.size())));
  if (const auto found = scopes[scope].names.find(spelling); found != scopes[scope].names.end())
    return found->second;
  if (!scopes[scope].shares_keys || spelling.starts_with('_')) return add_own(scope, spelling).origin;
  const Name& outer = name(scopes[scope].parent, spelling);
  return add({std::string(spelling), scope, outer.slot, outer.origin, false});
}

const Blackboard::Name* Blackboard::find(Index scope, std::string_view spelling) const {
  const auto found = scopes[scope].names.find(spelling);
  return found == scopes[scope].names.end() ? nullptr : &names[found->second];
}

Index Blackboard::use(Index scope, std::string_view spelling, KeyUse use) {
  Name& used = name(scope, spelling);
  if (used.uses.empty() || used.uses.back() != use) used.uses.push_back(std::move(use));
  return used.slot;
}

std::string_view noun_for(KeyType type) {
  constexpr std::array<std::string_view, 8> nouns{"anything", "true or false", "a whole number", "a number",
                                                  "a text",   "a vector",      "a place",        "a list"};
  return nouns.at(static_cast<std::size_t>(type));
}

Value untyped_value(std::string_view text, CodeBuilder& code) {
  const auto number = parse_number(text);
  if (!number) return Value::of_text(code.text(text));
  return text.find_first_of(".eE") == std::string_view::npos ? Value::of_whole(*number)
                                                             : Value::of_number(*number);
}

Result<Value> parse_key_value(KeyType type, std::string_view text, CodeBuilder& code) {
  using KeyType::any, KeyType::flag, KeyType::whole, KeyType::number, KeyType::vector, KeyType::place,
      KeyType::list;
  if (type == KeyType::text) return Value::of_text(code.text(text));
  text = trim(text);
  if (type == list) return Value::of_list(code.text(text), 0);
  const std::string word = lower_case(text);
  const std::optional<double> amount = parse_number(text);
  const auto numbers = parse_numbers(text).value_or(std::vector<double>());
  if (type == flag || (type == any && !amount)) {
    if (word == "true" || word == "1" || (type == flag && word == "yes")) return Value::of_whole(1);
    if (word == "false" || word == "0" || (type == flag && word == "no")) return Value::of_whole(0);
  }
  if (type == whole && amount && *amount == std::trunc(*amount)) return Value::of_whole(*amount);
  if (type == number && amount) return Value::of_number(*amount);
  const bool may_be_vector =
      type == vector || type == place || (type == any && text.find(';') == std::string_view::npos);
  if (may_be_vector && numbers.size() == 3) return Value::of_vector(Vec3(numbers[0], numbers[1], numbers[2]));
  if (type == any || (type == place && numbers.empty())) return untyped_value(text, code);
  return failure("{} is not {}; write it like {}", in_quotes(text), noun_for(type),
                 type == flag     ? "true"
                 : type == whole  ? "12"
                 : type == number ? "1.5"
                                  : "1 0 2");
}

}  // namespace skulk
