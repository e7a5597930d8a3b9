#include "tests/support/brains.h"

#include <sstream>

#include "app/cli/commands/commands.h"

namespace skulk {

namespace {

std::vector<std::string> dry_run_lines(const std::string& name, const std::string& xml,
                                       DryRunOptions options) {
  const ScratchFolder folder;
  folder.write(name, xml);
  options.file = folder.path / name;
  std::stringstream out;
  std::ostringstream errors;
  const bool fails = run_dry_run(options, {out, errors}) != exit_fine;
  std::vector<std::string> lines;
  for (std::string line; std::getline(out, line);) lines.push_back(line);
  if (fails) lines.push_back(errors.str());
  return lines;
}

}  // namespace

std::vector<std::string> ticks_of(const std::string& xml, const StubLetters& stubs, std::size_t count) {
  DryRunOptions options{.ticks = count};
  for (const auto& [id, letters] : stubs) options.stubs[id] = parse_stub(letters).value();
  return dry_run_lines("tree.xml", xml, options);
}

std::vector<std::string> states_of(const std::string& xml, const std::vector<std::string>& events) {
  return dry_run_lines("chart.scxml", xml, {.events = events});
}

std::string tree_file(std::string_view nodes, std::string_view rest) {
  return fmt::format(
      "<root BTCPP_format='4' main_tree_to_execute='Main'>\n<BehaviorTree "
      "ID='Main'>\n{}\n</BehaviorTree>\n{}</root>\n",
      nodes, rest);
}

std::string chart_file(std::string_view states) {
  return fmt::format("<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>\n{}\n</scxml>\n", states);
}

std::string problems_of(const std::string& name, const std::string& text) {
  const ScratchFolder folder;
  folder.write(name, text);
  std::ostringstream out;
  run_check(std::array{folder.path / name}, {out, out});
  return out.str();
}

}  // namespace skulk
