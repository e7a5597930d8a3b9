#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/base/archive.h"
#include "core/base/enum_names.h"

namespace skulk {

enum class NumberType : std::uint8_t { u8, u16, u32, u64, i8, i16, i32, i64, f32, f64 };

inline std::size_t bytes_in(NumberType type) {
  constexpr std::array<std::size_t, 10> sizes{1, 2, 4, 8, 1, 2, 4, 8, 4, 8};
  return sizes.at(static_cast<std::size_t>(type));
}

struct TypeInfo;

/// Migration for a struct whose old layout differs by more than names. Declare it as the struct's static
/// member `former_shape`.
struct FormerShape {
  /// Reads the stored struct into an object of the given type.
  using Read = std::function<void(const TypeInfo&, void*)>;

  std::string_view telltale;  ///< A field that only the old layout has; finding it triggers `upgrade`.
  void (*upgrade)(const Read& read, void* value);
};

/// What a stored type is made of: either one of this build's, or one that a file's schema describes.
struct TypeInfo {
  enum class Kind : std::uint8_t { number, choice, text, array, list, structure };

  struct Field {
    std::string_view name;
    const TypeInfo* type = nullptr;
    std::size_t offset = 0;  ///< Byte offset within the struct in memory.
    /// For a field inside a DynamicFields object: maps the object at `offset` to the field's address.
    std::function<void*(void*)> reach;
  };

  Kind kind = Kind::number;
  NumberType number = NumberType::u8;     ///< Also what a choice is stored as.
  std::vector<std::string_view> choices;  ///< An enum's names, indexed by value.
  const TypeInfo* item = nullptr;         ///< Of an array or a list.
  std::size_t count = 0;                  ///< Of an array.
  std::vector<Field> fields;

  // Only this build's types have these.
  std::size_t size = 0;  ///< The type's sizeof.
  std::vector<FormerName> former_names;
  const FormerShape* former_shape = nullptr;
  void (*clear)(void* list) = nullptr;
  void* (*append)(void* list) = nullptr;  ///< Gives the new item, which has its default value.

  Field& add_field(std::string_view name, const TypeInfo& type, std::size_t offset);
};

template <class T>
[[gnu::noinline]] const TypeInfo& type_info();

namespace detail {

/// Removes and returns the first name in a struct's comma-separated `field_names`.
std::string_view take_field_name(std::string_view& names);

template <class T>
constexpr NumberType number_type() {
  if constexpr (std::is_floating_point_v<T>) return sizeof(T) == 4 ? NumberType::f32 : NumberType::f64;
  // Whether a char has a sign depends on the processor.
  constexpr bool has_sign = std::is_signed_v<T> && !std::is_same_v<T, char>;
  return static_cast<NumberType>(std::countr_zero(sizeof(T)) + (has_sign ? 4 : 0));
}

template <class Field>
void describe_field(TypeInfo& info, std::string_view& names, const Field& field, const void* holder) {
  const auto offset =
      static_cast<std::size_t>(reinterpret_cast<const char*>(&field) - static_cast<const char*>(holder));
  if constexpr (DynamicFields<Field>) {
    take_field_name(names);
    Field::describe(info, offset);
  } else {
    info.add_field(take_field_name(names), type_info<Field>(), offset);
  }
}

template <HasFields T>
[[gnu::cold]] void describe_fields(TypeInfo& info) {
  const T sample{};
  if constexpr (requires { T::former_names; })
    info.former_names.assign(std::begin(T::former_names), std::end(T::former_names));
  if constexpr (requires { T::former_shape; }) info.former_shape = &T::former_shape;
  std::string_view names = T::field_names;
  sample.with_fields([&](const auto&... field) { (describe_field(info, names, field, &sample), ...); });
}

template <class T>
[[gnu::cold]] TypeInfo describe_type() {
  using enum TypeInfo::Kind;
  TypeInfo info{.size = sizeof(T)};
  if constexpr (ListsChoices<T>) {
    info.kind = choice;
    info.number = number_type<std::underlying_type_t<T>>();
    info.choices.assign(enum_names<T>.begin(), enum_names<T>.end());
    if constexpr (requires { former_names_of(T{}); }) {
      constexpr auto former = former_names_of(T{});
      info.former_names.assign(former.begin(), former.end());
    }
  } else if constexpr (std::is_enum_v<T>) {
    info.number = number_type<std::underlying_type_t<T>>();
  } else if constexpr (WrapsNumber<T>) {
    info.number = number_type<typename T::Number>();
  } else if constexpr (std::is_arithmetic_v<T>) {
    info.number = number_type<T>();
  } else if constexpr (std::is_same_v<T, std::string>) {
    info.kind = text;
  } else if constexpr (HasFields<T>) {
    info.kind = structure;
    describe_fields<T>(info);
  } else if constexpr (archive::Resizable<T>) {
    info.kind = list;
    info.item = &type_info<typename T::value_type>();
    info.clear = [](void* items) { static_cast<T*>(items)->clear(); };
    info.append = [](void* items) -> void* { return &static_cast<T*>(items)->emplace_back(); };
  } else {
    info.kind = array;
    info.item = &type_info<typename T::value_type>();
    info.count = sizeof(T) / sizeof(typename T::value_type);
  }
  return info;
}

}  // namespace detail

template <class T>
const TypeInfo& type_info() {
  static const TypeInfo info = detail::describe_type<T>();
  return info;
}

}  // namespace skulk
