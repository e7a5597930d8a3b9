#pragma once

#include <array>
#include <string_view>
#include <type_traits>
#include <utility>

// The names of an enum's values, as its declaration spells them. The values must count up from zero.
namespace skulk {
namespace detail {

/// Empty if the enum has no such value: the compiler then spells it as a cast, like "(Role)9".
template <auto Value>
constexpr auto enumerator_name() {
#ifdef __GNUC__
  std::string_view spelled = __PRETTY_FUNCTION__;
#else
  std::string_view spelled = __FUNCSIG__;
#endif
  spelled = spelled.substr(0, spelled.find_last_of("]>"));
  spelled.remove_prefix(spelled.find_last_of(":) ") + 1);
  return spelled.front() >= '0' && spelled.front() <= '9' ? std::string_view() : spelled;
}

template <class Enum, std::size_t Count = 0>
constexpr std::size_t count_enumerators() {
  if constexpr (enumerator_name<static_cast<Enum>(Count)>().empty()) {
    return Count;
  } else {
    return count_enumerators<Enum, Count + 1>();
  }
}

}  // namespace detail

/// An enum with at least two named values. Others, like Handle and Colour, are treated as plain numbers.
template <class T>
concept ListsChoices = std::is_enum_v<T> && (detail::count_enumerators<T>() > 1);

template <ListsChoices Enum>
inline constexpr auto enum_names = []<std::size_t... Value>(std::index_sequence<Value...> /*values*/) {
  return std::array{detail::enumerator_name<static_cast<Enum>(Value)>()...};
}(std::make_index_sequence<detail::count_enumerators<Enum>()>());

}  // namespace skulk
