#include <chrono>
#include <set>
#include <sstream>

#include <benchmark/benchmark.h>
#include <pugixml.hpp>

#include "editors/compiler/project/project_files.h"
#include "editors/compiler/project/resources.h"
#include "tests/support/past_limits.h"
#include "tests/support/sample_copy.h"

namespace skulk {
namespace {

struct CommandCost {
  int status = 0;
  double seconds = 0;
  double megabytes = 0;  ///< At the peak.
};

/// GNU time measures it: a child of this process would start with this process's peak.
CommandCost cost_of_command(const ScratchFolder& project, std::string_view arguments) {
  const std::string line =
      fmt::format("cd '{}' && /usr/bin/time -q -o cost -f '%x %M' '{}' {} >/dev/null 2>&1",
                  project.path.string(), (program_folder() / "skulk").string(), arguments);
  const auto start = std::chrono::steady_clock::now();
  // NOLINTNEXTLINE(*-command-processor): the shell changes folder and discards the output.
  expect(std::system(line.c_str()) != -1, "a shell can be started");
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  const std::vector<double> figures = parse_numbers(project.read("cost")).value();
  return {static_cast<int>(figures.at(0)), taken.count(), figures.at(1) / 1000};
}

void refusal(benchmark::State& state) {
  const PastLimit limit = past_limits().at(static_cast<std::size_t>(state.range()));
  const ScratchFolder project;
  expect(create_project(project.path, StartingLevel::patrol).has_value(), "the starter content is there");
  project.write(limit.file, limit.text());
  state.SetLabel(limit.name);
  for ([[maybe_unused]] auto iteration : state) {
    const CommandCost cost = cost_of_command(project, "check .");
    if (cost.status != 1) return state.SkipWithError("it was not refused");
    state.SetIterationTime(cost.seconds);
    state.counters["megabytes"] = cost.megabytes;
  }
}
BENCHMARK(refusal)
    ->DenseRange(0, std::ssize(past_limits()) - 1)
    ->Iterations(1)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

/// The level's objects again and again, ten to a row, each copy with ids of its own. There is still one
/// player.
std::string side_by_side(const std::string& text, std::int64_t copies) {
  constexpr float spacing = 150;
  pugi::xml_document document;
  document.load_string(text.c_str());
  pugi::xml_node level = document.document_element();
  std::set<std::string> ids;
  for (const pugi::xpath_node& id : level.select_nodes(".//*[not(self::player)]/@id"))
    ids.emplace(id.attribute().value());
  const pugi::xpath_node_set objects = level.select_nodes("*");
  for (std::int64_t copy = 1; copy < copies; ++copy) {
    const std::int64_t row = copy / 10;
    const Vec3 shift = spacing * Vec3(copy % 10, 0, row);
    for (const pugi::xpath_node& object : objects) {
      for (const pugi::xpath_node& found : level.append_copy(object.node()).select_nodes(".//@*")) {
        pugi::xml_attribute attribute = found.attribute();
        const std::string_view name = attribute.name();
        const std::set<std::string_view> links{"id",   "route", "leash",  "territory", "trigger",
                                               "from", "to",    "target", "zone",      "rail"};
        if (links.contains(name) && ids.contains(attribute.value()))
          attribute = fmt::format("{}-{}", attribute.value(), copy).c_str();
        if (name != "position") continue;
        const std::vector<double> place = parse_numbers(attribute.value()).value();
        attribute = format_vector(Vec3(place[0], place[1], place[2]) + shift).c_str();
      }
    }
  }
  for (const pugi::xpath_node& player : level.select_nodes("(.//player)[position() > 1]"))
    player.parent().remove_child(player.node());
  std::ostringstream out;
  document.save(out);
  return out.str();
}

/// The manor is the largest sample. The check bakes it afresh, and Play then finds the tiles stored.
void growth(benchmark::State& state) {
  const ScratchFolder project;
  copy_sample("manor", project);
  project.write("levels/main.level", side_by_side(project.read("levels/main.level"), state.range()));
  for ([[maybe_unused]] auto iteration : state) {
    const CommandCost check = cost_of_command(project, "check .");
    const CommandCost play = cost_of_command(project, "play . --seconds 60");
    if (check.status != 0 || play.status != 0) return state.SkipWithError("the level has errors");
    state.SetIterationTime(check.seconds);
    state.counters["check_megabytes"] = check.megabytes;
    state.counters["play_seconds"] = play.seconds;
    state.counters["play_megabytes"] = play.megabytes;
  }
}
BENCHMARK(growth)->Arg(1)->Arg(10)->Arg(100)->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace skulk
