#pragma once

#include <functional>

#include "runtime/bindings/godot/native/variant.h"

// The C API, with its errors as exceptions and its lists as vectors.
namespace skulk::godot {

/// Caught where a method returns to Godot.
struct Failure {
  skulk_result code = SKULK_ERROR_ARGUMENT;
  std::string message;
};

inline void must(skulk_result result) {
  if (result != SKULK_OK) throw Failure{result, skulk_last_error()};
}

/// Calls a function whose last parameter receives its answer.
template <class Answer, class Function, class... Arguments>
Answer answer_of(Function function, Arguments... arguments) {
  Answer answer{};
  must(function(arguments..., &answer));
  return answer;
}

/// Calls a function that lists. Reusing `items` saves a second call while the list does not grow.
template <class Item, class Function, class... Arguments>
void fill(std::vector<Item>& items, Function function, Arguments... arguments) {
  std::uint32_t count = 0;
  items.resize(items.capacity());
  const auto list = [&] {
    return function(arguments..., items.data(), static_cast<std::uint32_t>(items.size()), &count);
  };
  skulk_result result = list();
  if (result == SKULK_OK && count > items.size()) {
    items.resize(count + count / 4);
    result = list();
  }
  items.resize(result == SKULK_OK ? count : 0);
  must(result);
}

template <class Item, class Function, class... Arguments>
std::vector<Item> list_of(Function function, Arguments... arguments) {
  constexpr std::size_t usual_length = 32;
  std::vector<Item> items(usual_length);
  fill(items, function, arguments...);
  return items;
}

template <class Items, class Convert>
Variant array_of(const Items& items, const Convert& convert) {
  std::vector<Variant> converted;
  for (const auto& item : items) converted.emplace_back(std::invoke(convert, item));
  return Variant::array(std::move(converted));
}

inline Mat4 matrix_of(const skulk_mat4& matrix) {
  return std::bit_cast<Mat4>(matrix);
}

inline Variant to_variant(const skulk_value& value) {
  switch (value.kind) {
    case SKULK_VALUE_NUMBER: return value.number;
    case SKULK_VALUE_TEXT: return value.text;
    case SKULK_VALUE_VECTOR: return value.vector;
    case SKULK_VALUE_AGENT: return value.agent;
    default: return {};
  }
}

/// A Variant as a key or a port holds it.
class KeyValue {
 public:
  explicit KeyValue(const Variant& variant) {
    using enum Variant::Type;
    const Variant::Type type = variant.type();
    if (type == boolean || type == integer || type == real) {
      value_ = {.kind = SKULK_VALUE_NUMBER, .number = variant.converted_to(real)->real()};
    } else if (type == string || type == string_name) {
      text_ = variant.converted_to(string)->text();
      value_ = {.kind = SKULK_VALUE_TEXT, .text = text_.c_str()};
    } else if (type == vector3) {
      value_ = {.kind = SKULK_VALUE_VECTOR, .vector = variant.vector()};
    } else if (type == vector2i) {
      value_ = {.kind = SKULK_VALUE_AGENT, .agent = variant.agent()};
    } else if (type != nil) {
      throw Failure{SKULK_ERROR_ARGUMENT,
                    "a key holds a bool, a number, a String, a Vector3, a SkulkAgent or null"};
    }
  }
  KeyValue(const KeyValue&) = delete;
  KeyValue& operator=(const KeyValue&) = delete;

  [[nodiscard]] const skulk_value* get() const { return &value_; }

 private:
  std::string text_;
  skulk_value value_{};
};

}  // namespace skulk::godot
