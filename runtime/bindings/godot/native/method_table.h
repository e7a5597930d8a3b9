#pragma once

#include "runtime/bindings/godot/native/native_world.h"

// Turns C++ functions into methods of SkulkNative.
namespace skulk::godot {

/// A Variant of a known type.
template <Variant::Type Kind>
struct Typed : Variant {
  Typed(Variant value) : Variant(std::move(value)) {}
};
using Array = Typed<Variant::Type::array>;
using Dictionary = Typed<Variant::Type::dictionary>;
using Bytes = Typed<Variant::Type::bytes>;
using Floats = Typed<Variant::Type::floats>;
using Vectors = Typed<Variant::Type::vectors>;
using Object = Typed<Variant::Type::object>;

template <Variant::Type Kind>
constexpr Variant::Type type_of(const Typed<Kind>* /*tag*/) {
  return Kind;
}

template <class T>
constexpr Variant::Type godot_type() {
  using enum Variant::Type;
  if constexpr (std::same_as<T, bool>)
    return boolean;
  else if constexpr (std::integral<T>)
    return integer;
  else if constexpr (std::floating_point<T>)
    return real;
  else if constexpr (std::convertible_to<T, std::string_view>)
    return string;
  else if constexpr (std::same_as<T, skulk_vec3>)
    return vector3;
  else if constexpr (std::same_as<T, skulk_agent>)
    return vector2i;
  else if constexpr (std::same_as<T, Mat4>)
    return transform;
  else if constexpr (std::same_as<T, Variant>)
    return nil;
  else
    return type_of(static_cast<const T*>(nullptr));
}

/// An argument, which lives until its call has returned.
struct TextArgument : std::string {
  operator const char*() const { return c_str(); }
};

template <class T>
auto argument_of(const Variant& value) {
  if constexpr (std::same_as<T, bool>)
    return value.boolean();
  else if constexpr (std::integral<T>)
    return static_cast<T>(value.integer());
  else if constexpr (std::floating_point<T>)
    return static_cast<T>(value.real());
  else if constexpr (std::convertible_to<T, std::string_view>)
    return TextArgument{value.text()};
  else if constexpr (std::same_as<T, skulk_vec3>)
    return value.vector();
  else if constexpr (std::same_as<T, skulk_agent>)
    return value.agent();
  else if constexpr (std::same_as<T, Mat4>)
    return value.transform();
  else
    return T(value);
}

/// What a failed call means to a script. A stale handle is never an error, since agents die.
enum class Missing : std::uint8_t { is_error, is_an_answer };

template <class Result, class... Parameters>
Method method_of(const char* name, std::function<Result(NativeWorld&, Parameters...)> function,
                 Missing missing) {
  const auto call = [=](NativeWorld& self, std::span<const Variant> arguments) -> Variant {
    try {
      return [&]<std::size_t... Place>(std::index_sequence<Place...>) -> Variant {
        Result result = function(self, argument_of<std::remove_cvref_t<Parameters>>(arguments[Place])...);
        if constexpr (std::same_as<Result, std::string>)
          return std::string_view(result);
        else
          return result;
      }(std::index_sequence_for<Parameters...>());
    } catch (const Failure& failure) {
      if (failure.code != SKULK_ERROR_STALE &&
          (failure.code != SKULK_ERROR_NOT_FOUND || missing == Missing::is_error))
        report_error(name, failure.message);
    } catch (const std::exception& error) {
      report_error(name, error.what());
    }
    return Variant::blank(godot_type<Result>());
  };
  return {name, godot_type<Result>(), {godot_type<std::remove_cvref_t<Parameters>>()...}, call};
}

/// A method that gives its type's blank value if it fails.
template <class Function>
Method query(const char* name, Function function, Missing missing = Missing::is_error) {
  return method_of(name, std::function(std::move(function)), missing);
}

/// A method that changes the world, and says whether it could. From a game node, it waits for the step's end.
template <class... Parameters>
Method command_of(const char* name, std::function<skulk_result(NativeWorld&, Parameters...)> function) {
  Method method = query(name, [function](NativeWorld& self, Parameters... arguments) {
    self.run_with_scripts([&] { must(function(self, arguments...)); });
    return true;
  });
  method.call = [now = method.call](NativeWorld& self, std::span<const Variant> arguments) -> Variant {
    if (!self.is_busy()) return now(self, arguments);
    self.postpone([now, &self, kept = std::vector(arguments.begin(), arguments.end())] { now(self, kept); });
    return true;
  };
  return method;
}

template <class Function>
Method command(const char* name, Function function) {
  return command_of(name, std::function(function));
}

/// For a function of the C API that takes only plain values.
template <class... Parameters>
Method command(const char* name, skulk_result (*function)(skulk_world, Parameters...)) {
  return command(name, [function](NativeWorld& self, Parameters... arguments) {
    return function(self.world, arguments...);
  });
}

}  // namespace skulk::godot
