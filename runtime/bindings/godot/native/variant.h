#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/math.h"
#include "runtime/api/skulk.h"

namespace skulk::godot {

/// A Godot Variant, laid out as the single-precision engine has it. engine.cpp defines its functions.
class Variant {
 public:
  /// Godot's numbers for the types.
  enum class Type : std::uint8_t {
    nil = 0,
    boolean = 1,
    integer = 2,
    real = 3,
    string = 4,
    vector2i = 6,
    vector3 = 9,
    transform = 18,
    string_name = 21,
    object = 24,
    callable = 25,
    dictionary = 27,
    array = 28,
    bytes = 29,
    floats = 32,
    vectors = 36,
    colours = 37
  };

  Variant() = default;
  Variant(const Variant& other);
  Variant(Variant&& other) noexcept : storage_(std::exchange(other.storage_, {})) {}
  Variant& operator=(Variant other) noexcept {
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~Variant();

  Variant(bool value);
  Variant(std::int64_t value);
  Variant(double value);
  Variant(std::string_view text);
  Variant(const char* text) : Variant(std::string_view(text)) {}
  Variant(std::int32_t value) : Variant(std::int64_t{value}) {}
  Variant(std::uint32_t value) : Variant(std::int64_t{value}) {}
  Variant(skulk_vec3 vector);
  /// A Vector2i, so that it cannot be taken for a number. Nobody is (0, 0).
  Variant(skulk_agent agent);
  Variant(const Mat4& transform);
  Variant(std::span<const std::byte> bytes);
  Variant(std::span<const float> floats);
  Variant(std::span<const skulk_vec3> vectors);
  Variant(std::span<const Vec4> colours);

  /// The type's zero or empty value.
  static Variant blank(Type type);
  static Variant dictionary(std::initializer_list<std::pair<const char*, Variant>> entries);
  static Variant array(std::vector<Variant> items);

  [[nodiscard]] Type type() const;
  /// Nothing if Godot would not pass this value to a parameter of that type.
  [[nodiscard]] std::optional<Variant> converted_to(Type wanted) const;

  // Each needs a Variant of its own type.
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] double real() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] skulk_vec3 vector() const;
  [[nodiscard]] skulk_agent agent() const;
  [[nodiscard]] Mat4 transform() const;
  /// Valid while this lives.
  [[nodiscard]] std::span<const std::byte> bytes() const;
  [[nodiscard]] std::vector<Variant> items() const;
  [[nodiscard]] std::uint64_t instance_id() const;

  /// Calls a method, whose name must be a literal. Gives nil if it cannot be called.
  Variant call(const char* method, std::initializer_list<Variant> arguments = {}) const;

 private:
  std::array<std::uint64_t, 3> storage_{};  ///< All zeros is nil.
};

}  // namespace skulk::godot
