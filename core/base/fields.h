#pragma once

#include <string_view>
#include <tuple>

/// Lists a plain struct's fields once, in order, for writing, reading, hashing and comparing (archive.h).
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

namespace skulk {

template <class T>
concept HasFields = requires { T::field_names; };

}  // namespace skulk
