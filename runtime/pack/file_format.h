#pragma once

#include "core/storage/storage.h"

namespace skulk {

/// A kind of binary file that a game reads or writes. Each starts with its magic, its version in four bytes
/// and the length of the rest in eight. The rest describes itself, so new fields need no new version.
struct FileFormat {
  std::string_view magic;
  std::string_view noun;
  std::uint32_t version = 1;  ///< The newest version, which is the one written.
  std::string_view remedy;    ///< Advice for error messages on how to replace a bad file.

  /// Writes a file of a T from its fields, given in order, which avoids copying them into a T.
  template <HasFields T, class... Field>
  [[nodiscard]] std::string write_fields(const Field&... field) const {
    static_assert(std::is_same_v<decltype(field_types<T>), FieldTypes<Field...>* const>);
    std::string bytes = heading();
    const std::size_t envelope = storage::begin_envelope(bytes, schema_of<T>());
    bytes.reserve((bytes.size() + ... + archive::size_in_bytes(field)));
    (archive::write(bytes, field), ...);
    storage::end_envelope(bytes, envelope);
    set_length(bytes);
    return bytes;
  }

  template <HasFields T>
  [[nodiscard]] std::string write(const T& value) const {
    return value.with_fields([&](const auto&... field) { return write_fields<T>(field...); });
  }

  template <HasFields T>
  [[nodiscard]] Result<T> read(std::string_view bytes) const {
    return unwrap(bytes).and_then([this](std::string_view envelope) {
      return from_bytes<T>(envelope).map_error([this](const std::string& why) { return refusal(why); });
    });
  }

  [[nodiscard]] std::string wrap(std::string_view envelope) const;
  [[nodiscard]] Result<std::string_view> unwrap(std::string_view bytes) const;
  [[nodiscard]] std::string refusal(std::string_view why) const;

  /// The file's header, with a length of zero for set_length to fill in.
  [[nodiscard]] std::string heading() const;
  void set_length(std::string& bytes) const;
};

}  // namespace skulk
