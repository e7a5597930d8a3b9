#include "core/schema/property.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>

#include <fmt/format.h>

#include "core/base/assert.h"
#include "core/base/curve.h"
#include "core/schema/type.h"

namespace skulk {
namespace {

constexpr std::size_t max_id_bytes = 200;

Result<> check_range(double value, const PropertyDecl& property) {
  const double reach = property.kind == PropertyKind::position || property.kind == PropertyKind::offset
                           ? max_coordinate
                           : max_magnitude;
  const double min = std::max(property.facts.min, -reach);
  const double max = std::min(property.facts.max, reach);
  if (value >= min && value <= max) return {};
  const std::string_view unit = property.facts.unit;
  return failure("{} is too {}; use {} {}{}{}", value, value < min ? "small" : "large",
                 value < min ? "at least" : "at most", value < min ? min : max, unit.empty() ? "" : " ",
                 unit);
}

Result<PropertyValue> parse_scalar(std::string_view text, const PropertyDecl& property) {
  const auto number = parse_number(text);
  if (!number) {
    const std::string_view unit = property.facts.unit;
    return failure("{} is not a number; write it like {}{}", in_quotes(text),
                   property.kind == PropertyKind::integer ? "12" : "1.5, with a decimal point",
                   unit.empty() ? "" : fmt::format(", in {} and without the unit", unit));
  }
  if (property.kind == PropertyKind::integer && *number != std::trunc(*number)) {
    return failure("{} is not a whole number; round it", in_quotes(text));
  }
  return check_range(*number, property).map([&] { return PropertyValue(*number); });
}

Result<PropertyValue> parse_vector(std::string_view text, const PropertyDecl& property) {
  const bool is_scale = property.kind == PropertyKind::scale;
  auto numbers = parse_numbers(text).value_or(std::vector<double>{});
  if (is_scale && numbers.size() == 1) numbers = {numbers[0], numbers[0], numbers[0]};
  if (numbers.size() != 3) {
    return failure("{} is not {}three numbers; write it like '1 0.5 2'", in_quotes(text),
                   is_scale ? "one or " : "");
  }
  for (const double number : numbers) {
    if (auto checked = check_range(number, property); !checked) return tl::unexpected(checked.error());
    if (is_scale && std::abs(number) < 1e-6)
      return failure("a scale of zero flattens the object; use 1 for none");
  }
  return Vec3(numbers[0], numbers[1], numbers[2]);
}

Result<PropertyValue> parse_flag(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "1") return 1.0;
  if (word == "false" || word == "no" || word == "0") return 0.0;
  return failure("{} is neither true nor false; write one of those", in_quotes(text));
}

Result<PropertyValue> parse_colour(std::string_view text) {
  std::uint32_t bits = 0;
  if (text.size() == 7 && text[0] == '#' &&
      std::from_chars(text.data() + 1, end_of(text), bits, 16).ptr == end_of(text)) {
    return static_cast<double>(bits);
  }
  return failure("{} is not a colour; write it like '#3c8ce7'", in_quotes(text));
}

Result<PropertyValue> parse_choice(std::string_view text, const std::vector<std::string_view>& choices) {
  const std::string word = lower_case(text);
  const auto found = std::ranges::find(choices, word, lower_case);
  if (found != choices.end()) return static_cast<double>(found - choices.begin());
  return failure("{} is not one of the choices; use one of {}", in_quotes(text), fmt::join(choices, ", "));
}

Result<PropertyValue> parse_amount(std::string_view text, const PropertyDecl& property) {
  if (const auto word = parse_choice(text, property.facts.choices)) return -1 - std::get<double>(*word);
  if (parse_number(text)) return parse_scalar(text, property);
  return failure("{} is not a number; write it like 1.5, or write {}", in_quotes(text),
                 fmt::join(property.facts.choices, " or "));
}

Result<PropertyValue> parse_id(std::string_view text) {
  if (text.size() > max_id_bytes) return failure("the id is too long; use at most {} bytes", max_id_bytes);
  // Scripts quote ids, ports brace keys, and spawned agents are numbered after a '#'.
  const auto reserved = [](unsigned char letter) {
    return letter < ' ' || std::string_view("'{}#").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (text.empty() || std::ranges::any_of(text, reserved)) {
    return failure("{} cannot be an id; write a name without ' {{ }} or #", in_quotes(text));
  }
  return std::string(text);
}

Result<PropertyValue> parse_file(std::string_view text) {
  const auto path = std::filesystem::path(replace_all(text, "\\", "/")).lexically_normal();
  return path.generic_string();
}

Result<PropertyValue> parse_place(std::string_view text) {
  const auto numbers = parse_numbers(text);
  if (!numbers || numbers->size() < 2) return std::string(text);
  const auto near = [](double number) { return std::abs(number) <= max_coordinate; };
  if (numbers->size() == 3 && std::ranges::all_of(*numbers, near)) return std::string(text);
  return failure("{} is not a position; write three numbers like '1 0 2', or an object's id",
                 in_quotes(text));
}

PropertyValue zero_of(PropertyKind kind) {
  using enum PropertyKind;
  switch (kind) {
    case flag:
    case integer:
    case number:
    case radius:
    case height:
    case heading:
    case amount:
    case colour:
    case choice: return 0.0;
    case offset:
    case position:
    case rotation:
    case size:
    case scale: return Vec3(0);
    default: return std::string();
  }
}

}  // namespace

PropertyDecl::PropertyDecl(TypeDecl* owner, PropertyKind kind, std::string_view name, PropertyFacts facts)
    : kind(kind),
      name(name),
      facts(std::move(facts)),
      index(owner->properties_.size()),
      default_(zero_of(kind)) {
  expect(owner->find(name) == nullptr, "a type declares each name once");
  owner->properties_.push_back(this);
  if (this->facts.default_value.empty()) return;
  auto value = parse(this->facts.default_value);
  expect(value.has_value(), "a property's default is valid");
  default_ = std::move(*value);
}

Result<PropertyValue> PropertyDecl::parse(std::string_view text) const {
  const std::string_view trimmed = trim(text);
  switch (kind) {
    case PropertyKind::flag: return parse_flag(trimmed);
    case PropertyKind::integer:
    case PropertyKind::number:
    case PropertyKind::height:
    case PropertyKind::heading:
    case PropertyKind::radius: return parse_scalar(trimmed, *this);
    case PropertyKind::amount: return parse_amount(trimmed, *this);
    case PropertyKind::offset:
    case PropertyKind::position:
    case PropertyKind::rotation:
    case PropertyKind::size:
    case PropertyKind::scale: return parse_vector(trimmed, *this);
    case PropertyKind::colour: return parse_colour(trimmed);
    case PropertyKind::choice: return parse_choice(trimmed, facts.choices);
    case PropertyKind::id: return parse_id(trimmed);
    case PropertyKind::file: return parse_file(trimmed);
    case PropertyKind::curve:
      return Curve::parse(trimmed).map(
          [&](const Curve& /*sound*/) { return PropertyValue(std::string(trimmed)); });
    case PropertyKind::place: return parse_place(trimmed);
    case PropertyKind::output:
      if (braced_key(trimmed)) return std::string(trimmed);
      return failure("{} is not a key; write its name in braces, like '{{result}}'", in_quotes(trimmed));
    case PropertyKind::key:
    case PropertyKind::event:
    case PropertyKind::state:
    case PropertyKind::tree:
    case PropertyKind::member:
    case PropertyKind::tags:
    case PropertyKind::object:
    case PropertyKind::archetype:
    case PropertyKind::setting:
    case PropertyKind::level: return std::string(trimmed);
    case PropertyKind::text:
    case PropertyKind::script: break;
  }
  return std::string(text);
}

PropertyValue PropertyDecl::parse_or_default(std::optional<std::string_view> text) const {
  return text ? parse(*text).value_or(default_) : default_;
}

std::string PropertyDecl::label() const {
  if (!facts.label.empty()) return std::string(facts.label);
  std::string words(trim(replace_all(name, "_", " ")));
  if (words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return words;
}

std::optional<std::string_view> port_expression(const PropertyDecl& port, std::string_view text) {
  text = trim(text);
  const bool takes_one =
      port.holds_number() || port.kind == PropertyKind::place || port.kind == PropertyKind::object;
  return takes_one && text.size() > 1 && text.starts_with('=') ? std::optional(text.substr(1)) : std::nullopt;
}

std::optional<std::string_view> braced_key(std::string_view text) {
  text = trim(text);
  if (text.size() < 3 || !text.starts_with('{') || !text.ends_with('}')) return std::nullopt;
  return text.substr(1, text.size() - 2);
}

}  // namespace skulk
