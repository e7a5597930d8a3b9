#include "core/import/obj_check.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"

namespace skulk {
namespace {

std::optional<std::string> vertex_fault(std::span<const std::string_view> words) {
  // After x y z may come a weight, or a colour.
  if (words.size() != 3 && words.size() != 4 && words.size() != 6) {
    return fmt::format("a vertex has {}; write 'v x y z'", counted(words.size(), "number"));
  }
  for (const std::string_view word : words) {
    const auto number = parse_number(word);
    if (!number || std::abs(*number) > 1e9) {
      return fmt::format("{} is not a coordinate; write a finite number with a decimal point",
                         in_quotes(word));
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<ImportError> find_obj_fault(std::string_view text) {
  double vertices = 0;
  double highest_index = 0;
  int highest_line = 0;
  for (int line = 1; !text.empty(); ++line) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view statement = text.substr(0, std::min(end, text.substr(0, end).find('#')));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    const std::vector<std::string_view> words = split(statement, blanks);
    if (words.empty()) continue;
    const auto arguments = std::span(words).subspan(1);
    const bool continues = words.back().ends_with('\\');
    if (words[0] == "v") {
      ++vertices;
      if (auto fault = vertex_fault(arguments); fault && !continues)
        return ImportError{line, std::move(*fault)};
    } else if (words[0] == "f" && !continues) {
      if (arguments.size() < 3)
        return ImportError{line, "a face has fewer than three corners; export the model again"};
      for (const std::string_view corner : arguments) {
        const double index = parse_number(corner.substr(0, corner.find('/'))).value_or(0);
        if (index == 0 || index < -vertices) {
          return ImportError{
              line, fmt::format("{} is not a vertex's number; they count from 1", in_quotes(corner))};
        }
        if (index > highest_index) highest_line = line;
        highest_index = std::max(highest_index, index);
      }
    }
  }
  if (highest_index <= vertices) return std::nullopt;
  return ImportError{highest_line,
                     fmt::format("a face uses vertex {}, and the file has only {}; export the model again",
                                 highest_index, vertices)};
}

}  // namespace skulk
