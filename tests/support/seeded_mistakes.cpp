#include "tests/support/seeded_mistakes.h"

#include <regex>

#include "core/base/text.h"

namespace skulk {

namespace {

/// Where the values are that a designer types: cells, attributes and scripts.
std::vector<std::smatch> values_in(const std::string& file, const std::string& text) {
  static const std::regex cell(",([^,\n]+)");
  static const std::regex typed(
      R"x( (?!name=|id=|ID=|version=|encoding=|xmlns|datamodel=|BTCPP|main_tree|type=|_|skulk:)[\w:.]+="([^"]+)"|<script>([^<]+))x");
  const bool is_table = file.ends_with(".csv");
  const auto end =
      text.begin() + static_cast<std::ptrdiff_t>(std::min(text.size(), text.find("<TreeNodesModel")));
  return {std::sregex_iterator(text.begin() + static_cast<std::ptrdiff_t>(text.find('\n')), end,
                               is_table ? cell : typed),
          {}};
}

/// A script belongs to the transition or the state above it.
int line_at(const std::string& text, std::size_t place) {
  if (const std::size_t tag = text.rfind('<', place);
      tag != std::string::npos && text.compare(tag, 8, "<script>") == 0) {
    const std::size_t transition = text.rfind("<transition", tag);
    const bool is_in_it = transition != std::string::npos && text.find('<', transition + 1) == tag;
    place = is_in_it ? transition : std::min(tag, text.rfind("<state", tag));
  }
  return 1 +
         static_cast<int>(std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(place), '\n'));
}

std::string slip_in(const std::string& token, Random& random) {
  static const std::map<std::string, std::string> opposites{
      {"&lt;", ">"}, {">", "&lt;"}, {"==", "!="}, {"!=", "=="}, {"true", "false"}, {"false", "true"}};
  if (opposites.contains(token)) return opposites.at(token);
  if (const auto number = parse_number(token))
    return format_number(*number == 0 ? 1 : random.below(2) == 0 ? *number * 10 : *number / 10);
  return std::string(token).erase(1 + random.below(token.size() - 1), 1);
}

}  // namespace

SeededMistake SeededMistake::choose(const ScratchFolder& project, Random& random) {
  static const std::regex token(R"(#\w+|&amp;|&lt;|>|==|!=|[A-Za-z_]\w*|\d+(\.\d+)?)");
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(project.path)) {
    const std::string file = relative(entry.path(), project.path).generic_string();
    const bool is_brains =
        file.starts_with("behaviours/") || file.starts_with("tables/") || file.starts_with("queries/");
    if (is_brains && entry.is_regular_file() && file != "tables/lines.csv") files.push_back(file);
  }
  std::ranges::sort(files);
  for (;;) {
    const std::string& file = files[random.below(files.size())];
    const std::string text = project.read(file);
    std::vector<std::ssub_match> places;
    for (const std::smatch& value : values_in(file, text)) {
      const std::ssub_match& inner = value[1].matched ? value[1] : value[2];
      for (std::sregex_iterator each(inner.first, inner.second, token); each != std::sregex_iterator();
           ++each) {
        const std::string word = each->str();
        if (word[0] != '#' && word != "&amp;" && (word.size() > 2 || std::isalpha(word[0]) == 0) &&
            word != "_")
          places.push_back((*each)[0]);
      }
    }
    if (places.empty()) continue;
    const std::ssub_match& chosen = places[random.below(places.size())];
    const auto place = static_cast<std::size_t>(chosen.first - text.begin());
    SeededMistake mistake{file, text, line_at(text, place), chosen.str(), slip_in(chosen.str(), random)};
    mistake.contents.replace(place, mistake.right.size(), mistake.wrong);
    mistake.is_misspelling = mistake.right.size() > 2 && mistake.wrong.size() + 1 == mistake.right.size() &&
                             std::isalpha(mistake.right[0]) != 0 && mistake.right != "false";
    return mistake;
  }
}

}  // namespace skulk
