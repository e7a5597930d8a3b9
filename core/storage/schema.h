#pragma once

#include <deque>
#include <map>
#include <memory>

#include "core/storage/type_info.h"

// A schema is the text by which a file describes its own bytes. Each line declares a type, before its use:
//
//   enum role u8 agent player
//   struct root name:text role:role position:f32[3] scores:u32[]
//
// A text or a list is stored as its length in eight bytes and then its items, and a struct as its fields.
namespace skulk {

class SchemaWriter {
 public:
  /// Declares a struct or an enum under this name. The types within it are named after their fields.
  void add(const std::string& name, const TypeInfo& type);
  /// Declares an enum. Its name and choices must not contain spaces.
  void add_enum(const std::string& name, NumberType number, std::span<const std::string_view> choices);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string spell(const TypeInfo& type, std::string_view field);

  std::string text_;
  std::map<const TypeInfo*, std::string> names_;
  std::map<std::string, int, std::less<>> uses_;
};

class Schema {
 public:
  /// The name of the type of a whole file.
  static constexpr std::string_view root = "root";

  static Result<Schema> parse(std::string_view text);

  /// The type declared with this name, or null.
  [[nodiscard]] const TypeInfo* find(std::string_view name) const;

 private:
  bool declare(std::span<const std::string_view> words);
  const TypeInfo* type_spelled(std::string_view spelling);

  std::unique_ptr<const std::string> text_;  ///< The types' names point into it.
  std::deque<std::unique_ptr<TypeInfo>> types_;
  std::map<std::string_view, const TypeInfo*> declared_;
  std::map<const TypeInfo*, int> depths_;
};

/// A type's serialised size in bytes. Zero if it contains a text or a list, or is larger than `most`.
std::uint64_t fixed_size_of(const TypeInfo& type, std::uint64_t most);

/// T's schema text. Two types have the same text exactly when their fields, number types and enum choices
/// match.
template <HasFields T>
const std::string& schema_of() {
  static const std::string text = [] {
    SchemaWriter writer;
    writer.add(std::string(Schema::root), type_info<T>());
    return writer.text();
  }();
  return text;
}

/// The schema for format version 1, whose files carry only a layout hash. It has a type for each known hash,
/// and for the ports and memory of that version's behaviour tree nodes.
const Schema& version_1_schema();

}  // namespace skulk
