#include "core/storage/schema.h"

#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/text.h"

namespace skulk {

/// The build makes this of version_1.schema.
extern const char* const version_1_schema_text;

namespace {

std::string_view name_of_number(NumberType number) {
  return enum_names<NumberType>.at(static_cast<std::size_t>(number));
}

std::optional<NumberType> number_named(std::string_view name) {
  const auto found = std::ranges::find(enum_names<NumberType>, name) - enum_names<NumberType>.begin();
  return found < std::ssize(enum_names<NumberType>) ? std::optional(static_cast<NumberType>(found))
                                                    : std::nullopt;
}

}  // namespace

void SchemaWriter::add_enum(const std::string& name, NumberType number,
                            std::span<const std::string_view> choices) {
  text_ += fmt::format("enum {} {} {}\n", name, name_of_number(number), fmt::join(choices, " "));
}

void SchemaWriter::add(const std::string& name, const TypeInfo& type) {
  ++uses_[name];
  names_.emplace(&type, name);
  if (type.kind == TypeInfo::Kind::choice) return add_enum(name, type.number, type.choices);
  std::string line = "struct " + name;
  for (const TypeInfo::Field& field : type.fields)
    line += fmt::format(" {}:{}", field.name, spell(*field.type, field.name));
  text_ += line + '\n';
}

std::string SchemaWriter::spell(const TypeInfo& type, std::string_view field) {
  switch (type.kind) {
    case TypeInfo::Kind::number: return std::string(name_of_number(type.number));
    case TypeInfo::Kind::text: return "text";
    case TypeInfo::Kind::array: return fmt::format("{}[{}]", spell(*type.item, field), type.count);
    case TypeInfo::Kind::list: return spell(*type.item, field) + "[]";
    case TypeInfo::Kind::choice:
    case TypeInfo::Kind::structure: break;
  }
  if (!names_.contains(&type)) {
    const int earlier = uses_[std::string(field)]++ + (field == "text" ? 1 : 0);
    add(earlier == 0 ? std::string(field) : fmt::format("{}#{}", field, earlier + 1), type);
  }
  return names_[&type];
}

Result<Schema> Schema::parse(std::string_view text) {
  constexpr std::size_t longest = 1U << 20U;
  if (text.size() > longest) return failure("its schema is damaged");
  Schema schema;
  schema.text_ = std::make_unique<const std::string>(text);
  for (const std::string_view line : split(*schema.text_, "\n")) {
    if (!line.starts_with('#') && !schema.declare(split(line, " "))) return failure("its schema is damaged");
  }
  return schema;
}

bool Schema::declare(std::span<const std::string_view> words) {
  // Every type takes a byte or more, so reading always comes to an end.
  if (words.size() < 3) return false;
  if (words[0] == "alias")
    return find(words[2]) != nullptr && declared_.emplace(words[1], find(words[2])).second;
  TypeInfo& type = *types_.emplace_back(std::make_unique<TypeInfo>());
  if (words[0] == "enum") {
    const std::optional<NumberType> number = number_named(words[2]);
    if (!number || *number >= NumberType::f32) return false;
    type = {TypeInfo::Kind::choice, *number, {words.begin() + 3, words.end()}};
  } else if (words[0] == "struct") {
    type.kind = TypeInfo::Kind::structure;
    for (const std::string_view word : words.subspan(2)) {
      const std::size_t colon = word.find(':');
      const TypeInfo* field =
          colon == std::string_view::npos ? nullptr : type_spelled(word.substr(colon + 1));
      if (field == nullptr) return false;
      type.fields.push_back({word.substr(0, colon), field});
      depths_[&type] = std::max(depths_[&type], depths_[field] + 1);
    }
  } else {
    return false;
  }
  return declared_.emplace(words[1], &type).second;
}

const TypeInfo* Schema::type_spelled(std::string_view spelling) {
  constexpr int deepest = 64;
  const auto add = [&](TypeInfo type) {
    return types_.emplace_back(std::make_unique<TypeInfo>(std::move(type))).get();
  };
  const std::string_view name = spelling.substr(0, spelling.find('['));
  const TypeInfo* type = find(name);
  if (const auto number = number_named(name)) type = add({.number = *number});
  if (name == "text") type = add({TypeInfo::Kind::text});

  for (spelling.remove_prefix(name.size()); type != nullptr && depths_[type] < deepest;) {
    if (spelling.empty()) return type;
    const std::size_t end = spelling.find(']');
    if (spelling.front() != '[' || end == std::string_view::npos) break;
    std::size_t count = 0;
    if (end > 1 && (std::from_chars(&spelling[1], &spelling[end], count).ptr != &spelling[end] || count == 0))
      break;
    const int depth = depths_[type] + 1;
    type =
        add({.kind = end > 1 ? TypeInfo::Kind::array : TypeInfo::Kind::list, .item = type, .count = count});
    depths_[type] = depth;
    spelling.remove_prefix(end + 1);
  }
  return nullptr;
}

const TypeInfo* Schema::find(std::string_view name) const {
  const auto found = declared_.find(name);
  return found == declared_.end() ? nullptr : found->second;
}

std::uint64_t fixed_size_of(const TypeInfo& type, std::uint64_t most) {
  using enum TypeInfo::Kind;
  std::uint64_t size = type.kind == number || type.kind == choice ? bytes_in(type.number) : 0;
  if (type.kind == array && type.count <= most)
    size = type.count * fixed_size_of(*type.item, most / type.count);
  for (const TypeInfo::Field& field : type.fields) {
    const std::uint64_t own = fixed_size_of(*field.type, most - size);
    if (own == 0) return 0;
    size += own;
  }
  return size <= most ? size : 0;
}

const Schema& version_1_schema() {
  static const Schema schema = Schema::parse(version_1_schema_text).value();
  return schema;
}

}  // namespace skulk
