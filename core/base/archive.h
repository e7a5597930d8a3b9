#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "core/base/fields.h"
#include "core/base/hash.h"
#include "core/base/math.h"
#include "core/base/result.h"

// Writing, reading, hashing and comparing of anything built from numbers, vectors, strings, arrays and
// structs that use SKULK_FIELDS. Padding is never visited.
namespace skulk {
namespace archive {

static_assert(std::endian::native == std::endian::little, "archives are little-endian");

/// Stored as its bytes, which hold no padding.
template <class T>
concept Plain =
    std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec2> || std::is_same_v<T, Vec3> ||
    std::is_same_v<T, glm::uvec3> || std::is_same_v<T, Quat> || std::is_same_v<T, Mat4>;

template <class T>
concept Resizable = requires(T list) { list.resize(0); };

template <class T>
void write(std::string& out, const T& value) {
  if constexpr (Plain<T>) {
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (HasFields<T>) {
    std::apply([&](const auto&... field) { (write(out, field), ...); }, value.fields());
  } else {
    using Item = typename T::value_type;
    if constexpr (Resizable<T>) write(out, std::uint64_t{value.size()});
    if constexpr (Plain<Item>) {
      out.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(Item));
    } else {
      for (const Item& item : value) write(out, item);
    }
  }
}

/// Takes `value` off the front of `in`. False if `in` ends too soon.
template <class T>
bool read(std::string_view& in, T& value) {
  if constexpr (Plain<T>) {
    if (in.size() < sizeof value) return false;
    std::memcpy(&value, in.data(), sizeof value);
    in.remove_prefix(sizeof value);
    return true;
  } else if constexpr (HasFields<T>) {
    return std::apply([&](auto&... field) { return (read(in, field) && ...); }, value.fields());
  } else {
    using Item = typename T::value_type;
    std::uint64_t size = value.size();
    if constexpr (Resizable<T>) {
      if (!read(in, size)) return false;
    }
    if constexpr (Plain<Item>) {
      if (size > in.size() / sizeof(Item)) return false;
      if constexpr (Resizable<T>) value.resize(size);
      std::copy_n(in.data(), size * sizeof(Item), reinterpret_cast<char*>(value.data()));
      in.remove_prefix(size * sizeof(Item));
    } else {
      // One by one, so that a false count claims no memory.
      if constexpr (Resizable<T>) value.clear();
      for (std::size_t index = 0; index < size; ++index) {
        if constexpr (Resizable<T>) value.emplace_back();
        if (!read(in, value[index])) return false;
      }
    }
    return true;
  }
}

/// Changes whenever a field is added, removed, renamed or resized.
template <class T>
std::uint64_t layout_hash(std::uint64_t seed = 0) {
  if constexpr (Plain<T>) {
    return hash_bytes(std::to_string(sizeof(T)), seed);
  } else if constexpr (HasFields<T>) {
    const T sample{};
    seed = hash_bytes(T::field_names, seed);
    std::apply([&]<class... Field>(const Field&...) { ((seed = layout_hash<Field>(seed)), ...); },
               sample.fields());
    return seed;
  } else {
    return layout_hash<typename T::value_type>(hash_bytes(std::to_string(T{}.size()), seed));
  }
}

std::string_view field_name(std::string_view names, std::size_t index);
std::string seal(std::string_view body, std::uint64_t layout);
Result<std::string_view> unseal(std::string_view bytes, std::uint64_t layout);

}  // namespace archive

/// Bytes with a checksum, which only a build with the same fields reads back.
template <HasFields T>
std::string to_bytes(const T& value) {
  std::string body;
  archive::write(body, value);
  return archive::seal(body, archive::layout_hash<T>());
}

template <HasFields T>
Result<T> from_bytes(std::string_view bytes) {
  auto body = archive::unseal(bytes, archive::layout_hash<T>());
  if (!body) return tl::unexpected(body.error());
  T value{};
  if (!archive::read(*body, value) || !body->empty()) return failure("the data is damaged");
  return value;
}

template <class T>
std::uint64_t hash_of(const T& value, std::uint64_t seed = 0) {
  std::string bytes;
  archive::write(bytes, value);
  return hash_bytes(bytes, seed);
}

/// The path of the first field whose bits differ, such as ".bodies[3].position".
template <class T>
std::optional<std::string> first_difference(const T& a, const T& b) {
  std::optional<std::string> path;
  if constexpr (archive::Plain<T>) {
    using Bits = std::array<std::byte, sizeof(T)>;
    if (std::bit_cast<Bits>(a) != std::bit_cast<Bits>(b)) path.emplace();
  } else if constexpr (HasFields<T>) {
    const auto differs = [&](const auto& left, const auto& right, std::size_t index) {
      path = first_difference(left, right);
      if (path) path = fmt::format(".{}{}", archive::field_name(T::field_names, index), *path);
      return path.has_value();
    };
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      (differs(std::get<Index>(a.fields()), std::get<Index>(b.fields()), Index) || ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(a.fields())>>{});
  } else {
    if (a.size() != b.size()) return ".size()";
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (const auto inner = first_difference(a[i], b[i])) return fmt::format("[{}]{}", i, *inner);
    }
  }
  return path;
}

}  // namespace skulk
