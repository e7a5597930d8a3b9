#pragma once

#include "core/storage/schema.h"

// Versioned serialisation. An envelope wraps data with its schema and a checksum, so later builds can read
// it.
namespace skulk {
namespace storage {

struct Envelope {
  std::string_view schema;   ///< Empty in format version 1.
  std::uint64_t layout = 0;  ///< In format version 1, which of version_1_schema's types it holds.
  std::string_view body;

  static Result<Envelope> open(std::string_view bytes);
  /// Null unless it is in format version 1, and of a known layout.
  [[nodiscard]] const TypeInfo* version_1_type() const;
};

/// Appends an envelope header to `out`. Append the body next, then pass the returned offset to
/// `end_envelope`.
std::size_t begin_envelope(std::string& out, std::string_view schema);
void end_envelope(std::string& out, std::size_t start);

Result<> read_by_name(std::string_view body, const TypeInfo* stored, const TypeInfo& own, void* value);

}  // namespace storage

/// Decodes the output of archive::write into a T, matching fields by name. `stored` describes the type that
/// was written, and is null if that type is unknown.
template <HasFields T>
Result<T> decode(std::string_view body, const TypeInfo* stored) {
  T value{};
  return storage::read_by_name(body, stored, type_info<T>(), &value).map([&] { return std::move(value); });
}

/// Decodes `body`, given the schema text that it was written with. Reads it directly if the schema is T's
/// own.
template <HasFields T>
Result<T> decode(std::string_view body, std::string_view schema) {
  if (schema != schema_of<T>()) {
    return Schema::parse(schema).and_then(
        [&](const Schema& stored) { return decode<T>(body, stored.find(Schema::root)); });
  }
  T value{};
  if (!archive::read(body, value) || !body.empty()) return failure("the data is damaged");
  return value;
}

template <HasFields T>
void append_bytes(std::string& out, const T& value) {
  const std::size_t start = storage::begin_envelope(out, schema_of<T>());
  archive::write(out, value);
  storage::end_envelope(out, start);
}

template <HasFields T>
std::string to_bytes(const T& value) {
  std::string bytes;
  append_bytes(bytes, value);
  return bytes;
}

template <HasFields T>
Result<T> from_bytes(std::string_view bytes) {
  return storage::Envelope::open(bytes).and_then([](const storage::Envelope& envelope) {
    return envelope.schema.empty() ? decode<T>(envelope.body, envelope.version_1_type())
                                   : decode<T>(envelope.body, envelope.schema);
  });
}

}  // namespace skulk
