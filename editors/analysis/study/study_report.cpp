#include "editors/analysis/study/study_report.h"

#include <sstream>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

namespace skulk {

namespace {

using Json = nlohmann::ordered_json;

constexpr int study_report_version = 1;

Json problems_json(const Diagnostics& problems) {
  Json list = Json::array();
  for (const Diagnostic& each : problems)
    list.push_back({{"file", each.file}, {"line", each.line}, {"message", each.message}});
  return list;
}

Diagnostics problems_from(const Json& list) {
  Diagnostics problems;
  for (const Json& each : list)
    problems.push_back({Severity::error, each.at("file"), each.at("line"), each.at("message")});
  return problems;
}

Json tally_json(const Tally& tally) {
  const auto rate = [](Rate each) {
    return Json{{"share", each.share}, {"low", each.low}, {"high", each.high}};
  };
  Json json{{"playtest", tally.playtest},
            {"variant", tally.variant},
            {"content", fmt::format("{:016x}", tally.content)},
            {"steps", tally.steps},
            {"own_seed", tally.own_seed},
            {"errors", problems_json(tally.errors)},
            {"runs", tally.runs},
            {"passed", tally.passed},
            {"won", tally.won},
            {"lost", tally.lost},
            {"pass_rate", rate(tally.pass_rate())},
            {"win_rate", rate(tally.win_rate())},
            {"failures", Json::array()},
            {"plots", Json::array()},
            {"heat", Json::object()},
            {"coverage", Json::array()}};
  for (const Tally::Failure& each : tally.failures)
    json["failures"].push_back(
        {{"seed", each.seed}, {"step", each.step}, {"problems", problems_json(each.problems)}});
  for (const Tally::Plot& plot : tally.plots) {
    Json bands = Json::array();
    for (const Tally::Band& band : plot.bands) bands.push_back({band.count, band.sum, band.least, band.most});
    json["plots"].push_back({{"expression", plot.expression}, {"bands", bands}});
  }
  for (std::size_t kind = 0; kind < heat_names.size(); ++kind) {
    Json& cells = json["heat"][std::string(heat_names[kind])] = Json::array();
    for (const auto& [cell, heat] : tally.heat[kind])
      cells.push_back({cell[0], cell[1], cell[2], heat.count, heat.heights});
  }
  for (const Tally::Coverage& part : tally.coverage)
    json["coverage"].push_back(
        {{"file", part.file}, {"line", part.line}, {"name", part.name}, {"runs", part.runs}});
  return json;
}

Tally tally_from(const Json& json) {
  Tally tally{json.at("playtest"),
              json.at("variant"),
              std::stoull(json.at("content").get<std::string>(), nullptr, 16),
              json.at("steps"),
              json.at("own_seed"),
              problems_from(json.at("errors")),
              json.at("runs"),
              json.at("passed"),
              json.at("won"),
              json.at("lost")};
  for (const Json& each : json.at("failures"))
    tally.add_failure({each.at("seed"), each.at("step"), {}, problems_from(each.at("problems"))});
  for (const Json& each : json.at("plots")) {
    Tally::Plot& plot = tally.plots.emplace_back(Tally::Plot{each.at("expression")});
    for (std::size_t time = 0; time < plot.bands.size(); ++time) {
      const Json& band = each.at("bands").at(time);
      plot.bands[time] = {band.at(0), band.at(1), band.at(2), band.at(3)};
    }
  }
  for (std::size_t kind = 0; kind < heat_names.size(); ++kind) {
    for (const Json& cell : json.at("heat").at(std::string(heat_names[kind])))
      tally.heat[kind][{cell.at(0), cell.at(1), cell.at(2)}] = {cell.at(3), cell.at(4)};
  }
  for (const Json& part : json.at("coverage"))
    tally.coverage.push_back(
        {Handle::none, part.at("file"), part.at("line"), part.at("name"), part.at("runs")});
  return tally;
}

bool is_same_study(const Tally& a, const Tally& b) {
  return a.title() == b.title() && a.content == b.content && a.coverage.size() == b.coverage.size() &&
         std::ranges::equal(a.plots, b.plots, {}, &Tally::Plot::expression, &Tally::Plot::expression);
}

void add_case(pugi::xml_node suite, const Tally& tally, std::string_view which, const Diagnostics& problems,
              const char* kind = "failure") {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = tally.playtest.c_str();
  test.append_attribute("name") = fmt::format("{}{}{}{}", Path(tally.playtest).stem().string(),
                                              tally.variant.empty() ? "" : " with ", tally.variant, which)
                                      .c_str();
  if (problems.empty()) return;
  std::string text;
  for (const Diagnostic& problem : problems) text += to_string(problem) + '\n';
  pugi::xml_node failure = test.append_child(kind);
  failure.append_attribute("message") = problems.front().message.c_str();
  failure.text() = text.c_str();
}

}  // namespace

std::string StudyReport::json() const {
  Json json{{"version", study_report_version},
            {"build", build},
            {"seeds", nullptr},
            {"shard", {shard.number, shard.count}},
            {"results", Json::array()}};
  if (seeds) json["seeds"] = {seeds->first, seeds->first + seeds->count - 1};
  for (const Tally& tally : tallies) json["results"].push_back(tally_json(tally));
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Result<StudyReport> StudyReport::from_json(std::string_view text) {
  try {
    const Json json = Json::parse(text);
    if (json.at("version") != study_report_version)
      return failure("it was written by another version of Skulk; merge it with that one");
    const auto shard =
        Shard::parse(fmt::format("{}/{}", json.at("shard").at(0).dump(), json.at("shard").at(1).dump()));
    const auto seeds =
        json.at("seeds").is_null()
            ? SeedRange()
            : SeedRange::parse(fmt::format("{}..{}", json["seeds"].at(0).dump(), json["seeds"].at(1).dump()));
    if (!shard || !seeds) return failure("its shard or its seeds make no sense; run the shard again");
    StudyReport report{json.at("build"), json["seeds"].is_null() ? std::nullopt : std::optional(*seeds),
                       *shard};
    for (const Json& tally : json.at("results")) report.tallies.push_back(tally_from(tally));
    return report;
  } catch (const std::exception& error) {
    return failure("it is not a whole report of skulk test --report ({}); run the shard again", error.what());
  }
}

Result<StudyReport> StudyReport::merge(std::span<const std::pair<std::string, StudyReport>> shards) {
  const auto& [first_name, first] = shards.front();
  StudyReport merged = first;
  merged.shard = {};
  std::map<std::uint64_t, std::string_view> names{{first.shard.number, first_name}};
  for (const auto& [name, report] : shards.subspan(1)) {
    const char* difference = report.build != first.build               ? "another build of Skulk"
                             : report.seeds != first.seeds             ? "other seeds"
                             : report.shard.count != first.shard.count ? "another number of shards"
                             : !std::ranges::equal(report.tallies, first.tallies, is_same_study)
                                 ? "other content, playtests, plots or sweeps"
                                 : nullptr;
    if (difference != nullptr)
      return failure("{} was run with {} than {}; give every shard the same command and project",
                     in_quotes(name), difference, in_quotes(first_name));
    if (const auto [other, is_new] = names.emplace(report.shard.number, name); !is_new)
      return failure("{} and {} are both shard {}; give each once", in_quotes(other->second), in_quotes(name),
                     report.shard.number);
    for (std::size_t index = 0; index < merged.tallies.size(); ++index)
      merged.tallies[index].add(report.tallies[index]);
  }
  for (std::uint64_t number = 1; number <= first.shard.count; ++number) {
    if (!names.contains(number))
      return failure("shard {}/{} is missing; give its report too", number, first.shard.count);
  }
  return merged;
}

std::string StudyReport::junit() const {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = "playtests";
  for (std::uint64_t index = 0; index < tallies.size(); ++index) {
    const Tally& tally = tallies[index];
    const SeedRange range = seeds.value_or(SeedRange{tally.own_seed});
    const auto which = [&](std::uint64_t seed) { return seeds ? fmt::format(" (seed {})", seed) : ""; };
    if (!tally.errors.empty()) {
      add_case(suite, tally, "", tally.errors, "error");
    } else if (range.count <= Tally::most_failures) {
      for (std::uint64_t run = 0; run < range.count; ++run) {
        const auto failure = std::ranges::find(tally.failures, range.first + run, &Tally::Failure::seed);
        if ((run + index) % shard.count == shard.number - 1)
          add_case(suite, tally, which(range.first + run),
                   failure != tally.failures.end() ? failure->problems : Diagnostics());
      }
    } else {
      for (const Tally::Failure& failure : tally.failures)
        add_case(suite, tally, which(failure.seed), failure.problems);
      const std::uint64_t unlisted = tally.runs - tally.passed - tally.failures.size();
      add_case(suite, tally, fmt::format(" ({} other seeds)", tally.runs - tally.failures.size()),
               unlisted == 0 ? Diagnostics()
                             : Diagnostics{{.file = tally.playtest,
                                            .message = fmt::format("{} of them failed too", unlisted)}});
    }
  }
  for (const auto& [name, path] :
       {std::pair{"tests", "testcase"}, {"failures", "testcase/failure"}, {"errors", "testcase/error"}})
    suite.append_attribute(name) = suite.select_nodes(path).size();
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace skulk
