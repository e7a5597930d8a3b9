#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/math.h"

// Nothing here depends on the locale.
namespace skulk {

/// For std::from_chars, which takes pointers. A view's iterators need not be.
inline const char* end_of(std::string_view text) {
  return text.data() + text.size();
}

inline constexpr std::string_view blanks = " \t\r\n";
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}
/// Without blanks or no-break spaces at either end.
std::string_view trim(std::string_view text);
/// The non-empty pieces between any of the separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// LF, CRLF and a lone CR each end a line.
int count_line_breaks(std::string_view text);
/// In single quotes for a message, on one line, and shortened if long.
std::string in_quotes(std::string_view text);
/// "1 point" or "3 points".
std::string counted(std::size_t count, std::string_view noun);

/// A finite number that fills the whole text.
std::optional<double> parse_number(std::string_view text);
/// Numbers separated by blanks, or else by commas or semicolons alone.
std::optional<std::vector<double>> parse_numbers(std::string_view text);
/// Rounds to three decimal places, and drops trailing zeros.
std::string format_number(double value);
std::string format_vector(Vec3 value);

/// The candidate that `name` most likely misspells, if any is close.
std::optional<std::string_view> closest_name(std::string_view name,
                                             std::span<const std::string_view> candidates);
/// "did you mean 'x'?", or else the given advice.
std::string suggest(std::string_view name, std::span<const std::string_view> candidates,
                    std::string_view advice);

std::string with_capital(std::string text);

}  // namespace skulk
