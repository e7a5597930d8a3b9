#pragma once

#include "core/base/archive.h"

namespace skulk {

/// A kind of binary file that a game reads or writes. Each starts with its magic, its version in four bytes
/// and the length of the rest in eight.
struct FileFormat {
  std::string_view magic;
  std::string_view noun;
  std::uint32_t version = 1;
  std::string_view remedy;  ///< How to get a new one.

  template <HasFields T>
  [[nodiscard]] std::string write(const T& value) const {
    return wrap(to_bytes(value));
  }

  template <HasFields T>
  [[nodiscard]] Result<T> read(std::string_view bytes) const {
    return unwrap(bytes).and_then([this](std::string_view sealed) {
      return from_bytes<T>(sealed).map_error([this](const std::string& why) { return refusal(why); });
    });
  }

  [[nodiscard]] std::string wrap(std::string_view sealed) const;
  [[nodiscard]] Result<std::string_view> unwrap(std::string_view bytes) const;
  [[nodiscard]] std::string refusal(std::string_view why) const;
};

}  // namespace skulk
