#include <nlohmann/json.hpp>

#include "app/cli/commands/commands.h"
#include "core/threads/thread_pool.h"
#include "editors/compiler/pack/batch.h"

namespace skulk {

namespace {

Result<Vec3> place_named(const PlayableLevel& level, const std::string& text) {
  if (const auto numbers = parse_numbers(text); numbers && numbers->size() == 3) {
    const Vec3 position((*numbers)[0], (*numbers)[1], (*numbers)[2]);
    if (glm::all(glm::lessThanEqual(glm::abs(position), Vec3(max_coordinate)))) return position;
  }
  if (const auto object = level.sources.objects.find(std::string(trim(text)));
      object != level.sources.objects.end()) {
    const InternedName& meaning = object->second;
    if (meaning.meaning != Meaning::attachment && meaning.meaning != Meaning::route) return meaning.position;
  }
  std::vector<std::string_view> ids;
  for (const auto& [id, object] : level.sources.objects) {
    if (id != text) ids.emplace_back(id);
  }
  std::ranges::sort(ids);
  return failure("{} is no fixed place in the level; {}", in_quotes(text),
                 suggest(text, ids, "give an object's id, or x,y,z"));
}

nlohmann::ordered_json sneak_json(const SneakResult& result) {
  const auto point = [](Vec3 each) {
    return nlohmann::ordered_json{std::round(each.x * 1000.0) / 1000, std::round(each.y * 1000.0) / 1000,
                                  std::round(each.z * 1000.0) / 1000};
  };
  nlohmann::ordered_json json{{"found", result.way.has_value()},
                              {"cell", std::round(result.limits.cell * 1000.0) / 1000},
                              {"tick", seconds_in(result.tick)},
                              {"horizon", result.limits.horizon}};
  if (!result.way) {
    json["exhausted"] = result.is_exhausted;
    json["closed_by"] = nlohmann::json::array();
    for (const SneakResult::Guard& guard : result.closers) json["closed_by"].push_back(guard.name);
    return json;
  }
  json["seconds"] = seconds_in(result.way->steps);
  json["hold"] = result.way->held;
  json["waits"] = nlohmann::json::array();
  for (const SneakWay::Wait& wait : result.way->waits)
    json["waits"].push_back({{"position", point(wait.position)},
                             {"from", seconds_in(wait.from)},
                             {"until", seconds_in(wait.until)}});
  for (const Vec3 position : result.way->trail) json["trail"].push_back(point(position));
  return json;
}

Result<> save_way(Batch& batch, const SneakResult& result, const Path& file) {
  return write_file(file, "<playtest version=\"1\">\n</playtest>\n").and_then([&] {
    Project& project = batch.project;
    const Document& playtest =
        project.open(relative_to(project.folder(), file).generic_string(), DocumentKind::playtest);
    if (playtest.error) return Result<>(tl::unexpected(playtest.error->message));
    History(project).apply("", [&](Transaction& edit) {
      result.write_playtest(edit, playtest.root(), level_name(*project.document(batch.level_file)));
    });
    return write_file(file, write_document(playtest, project.elements()));
  });
}

}  // namespace

int run_sneak(const SneakCommandOptions& options, Console console) {
  if (!options.save.empty() && document_kind(options.save.string()) != DocumentKind::playtest)
    return print_error(options.save, "the way is saved as a playtest; end the file's name with .playtest",
                       console);
  const auto batch = Batch::open(options.source.path, console);
  if (!batch) return exit_problem;
  if (batch->named.size() == 1 && batch->named[0]->kind == DocumentKind::playtest) batch->named.clear();
  ThreadPool threads;
  const PlayablePtr level = batch->load(options.source.level, threads, console);
  if (!level) return exit_problem;

  const Path file = batch->project.folder() / batch->level_file;
  const auto from = options.from.empty() ? Result<Vec3>() : place_named(*level, options.from);
  Progress progress;
  const auto result =
      from.and_then([&](Vec3 /*start*/) { return place_named(*level, options.to); }).and_then([&](Vec3 to) {
        return find_sneak(*level, options.from.empty() ? std::nullopt : std::optional(*from), to,
                          options.limits, progress);
      });
  if (!result) return print_error(file, result.error(), console);

  console.out << (options.json ? sneak_json(*result).dump() : result->summary()) << '\n';
  if (!result->way) return exit_problem;
  for (const SneakWay::Wait& wait : options.json ? std::vector<SneakWay::Wait>() : result->way->waits)
    console.out << fmt::format("  Wait at {} from {:.1f} s until {:.1f} s.\n",
                               format_vector(glm::round(wait.position * 10.0F) / 10.0F),
                               seconds_in(wait.from), seconds_in(wait.until));
  if (const Result<> saved = options.save.empty() ? Result<>() : save_way(*batch, *result, options.save);
      !saved)
    return print_error(options.save, saved.error(), console);
  return exit_fine;
}

}  // namespace skulk
