#pragma once

#include <array>
#include <string_view>
#include <tuple>

/// Lists a plain struct's fields once, in order. Files, hashes, validation and migration all follow from it.
/// The structured binding makes a forgotten field a compile error.
#define SKULK_FIELDS(...)                                       \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  [[nodiscard]] auto fields() {                                 \
    auto& [__VA_ARGS__] = *this;                                \
    return std::tie(__VA_ARGS__);                               \
  }                                                             \
  [[nodiscard]] auto fields() const {                           \
    return std::tie(__VA_ARGS__);                               \
  }

/// Beside SKULK_FIELDS, lets older files fill renamed fields: SKULK_FORMERLY({"gait", "manner"}).
#define SKULK_FORMERLY(...) static constexpr ::skulk::FormerName former_names[]{__VA_ARGS__};

/// The same for the values of an enum, in its namespace: SKULK_ENUM_FORMERLY(Role, {"npc", "agent"}).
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

/// A std::tuple of references to its fields.
template <HasFields T>
using FieldsOf = decltype(std::declval<T&>().fields());

template <HasFields T>
constexpr std::string_view field_name(std::size_t index) {
  std::string_view names = T::field_names;
  for (; index > 0; --index) names.remove_prefix(names.find(',') + 2);
  return names.substr(0, names.find(','));
}

template <class T, class Visit>
void for_each_field(T& value, const Visit& visit) {
  std::apply([&](auto&... field) { (visit(field), ...); }, value.fields());
}

/// Calls `visit` with the same field of both.
template <class A, class B, class Visit>
void for_each_field(A& a, B& b, const Visit& visit) {
  std::apply(
      [&](auto&... left) { std::apply([&](auto&... right) { (visit(left, right), ...); }, b.fields()); },
      a.fields());
}

}  // namespace skulk
