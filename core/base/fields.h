#pragma once

#include <array>
#include <string_view>

/// Lists a plain struct's fields once, in order. Files, hashes, validation and migration all follow from it.
/// The structured binding makes a forgotten field a compile error. `with_fields` calls a function with all of
/// them, since a std::tuple of them would take longer to compile than most files.
#define SKULK_FIELDS(...)                                       \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  decltype(auto) with_fields(const auto& fields_user) {         \
    auto& [__VA_ARGS__] = *this;                                \
    return fields_user(__VA_ARGS__);                            \
  }                                                             \
  decltype(auto) with_fields(const auto& fields_user) const {   \
    return fields_user(__VA_ARGS__);                            \
  }

/// Put beside SKULK_FIELDS so that old files still load renamed fields: SKULK_FORMERLY({"new", "old"}).
#define SKULK_FORMERLY(...) static constexpr ::skulk::FormerName former_names[]{__VA_ARGS__};

/// Like SKULK_FORMERLY, for renamed enum values. Put it in the enum's namespace: SKULK_ENUM_FORMERLY(Role,
/// {"npc", "agent"}).
#define SKULK_ENUM_FORMERLY(Enum, ...)                        \
  [[maybe_unused]] constexpr auto former_names_of(Enum) {     \
    return std::to_array<::skulk::FormerName>({__VA_ARGS__}); \
  }

namespace skulk {

struct FormerName {
  std::string_view now;
  std::string_view before;
};

template <class T>
concept HasFields = requires { T::field_names; };

/// A number with a type of its own, such as a reference to a row. Files hold only the number.
template <class T>
concept WrapsNumber = requires { typename T::Number; };

/// A field that holds a set of fields known only at run time. It serialises, compares and describes them
/// itself, in place of archive.h and type_info.h.
template <class T>
concept DynamicFields = requires { T::has_dynamic_fields; };

template <class... Field>
struct FieldTypes {};

struct ListFieldTypes {
  template <class... Field>
  FieldTypes<Field...>* operator()(Field&... /*field*/) const {
    return nullptr;
  }
};

/// A null FieldTypes pointer, from which a template can deduce the types of T's fields.
template <HasFields T>
inline constexpr decltype(std::declval<T&>().with_fields(ListFieldTypes())) field_types = nullptr;

template <HasFields T>
constexpr std::string_view field_name(std::size_t index) {
  std::string_view names = T::field_names;
  for (; index > 0; --index) names.remove_prefix(names.find(',') + 2);
  return names.substr(0, names.find(','));
}

template <class T, class Visit>
void for_each_field(T& value, const Visit& visit) {
  value.with_fields([&](auto&... field) { (visit(field), ...); });
}

/// Calls `visit` with each pair of corresponding fields of `a` and `b`.
template <class A, class B, class Visit>
void for_each_field(A& a, B& b, const Visit& visit) {
  a.with_fields([&](auto&... left) { b.with_fields([&](auto&... right) { (visit(left, right), ...); }); });
}

}  // namespace skulk
