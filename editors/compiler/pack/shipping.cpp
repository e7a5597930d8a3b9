#include "editors/compiler/pack/shipping.h"

#include <fmt/format.h>

#include "core/bake/tile_set_file.h"
#include "core/threads/thread_pool.h"
#include "editors/compiler/export/geometry_export.h"
#include "editors/compiler/export/markup_export.h"
#include "editors/compiler/models/level_geometry.h"
#include "editors/compiler/pack/batch.h"
#include "editors/compiler/pack/stored_sources.h"
#include "editors/compiler/project/project_files.h"
#include "editors/compiler/project/property_check.h"
#include "runtime/pack/pack.h"

namespace skulk {
namespace {

/// The first that is named comes first, or else the start level. Those that cannot be read are reported.
std::vector<const Document*> levels_to_ship(Batch& batch, const std::vector<std::string>& names) {
  std::vector<const Document*> levels;
  const auto add = [&](const Document* level) {
    if (level != nullptr && std::ranges::count(levels, level) == 0 && batch.report.readable(*level))
      levels.push_back(level);
  };
  for (const std::string& name : names) add(batch.find_level(name));
  if (!names.empty()) return levels;
  add(batch.find_level(""));
  for (const Document* document : batch.named)
    add(document->kind == DocumentKind::level ? document : nullptr);
  return levels;
}

/// Nothing, with the reason printed, if it fails or is cancelled.
std::optional<BakedLevel> bake_to_ship(const Batch& batch, const std::string& path, const BakeOrder& order,
                                       int threads, Console console, Progress* progress) {
  ThreadPool pool(threads);
  auto baked = bake_level(order, pool, {}, progress);
  if (baked && progress != nullptr && progress->cancelled) baked = failure("it was cancelled");
  if (!baked) print_error(batch.project.folder() / path, baked.error(), console);
  return baked ? std::optional(std::move(*baked)) : std::nullopt;
}

/// A team with its own runtime may have no brains in Skulk, so only the level itself must be sound.
void check_for_export(Batch& batch, Handle level) {
  const std::vector<Handle> objects = objects_of(batch.project, level);
  const IdIndex ids(batch.project, objects);
  check_element(batch.report, level, names_for(batch.project, level, ids, nullptr));
  check_unique_ids(batch.report, objects, ids);
  check_models(batch.report, level, batch.models);
}

/// A value that cannot be read would be exported as its default.
void check_table_values(Report& report, const Document& table) {
  for (const Handle row : report.project[table.root()].children) check_values(report, row);
}

std::string pretty(const nlohmann::ordered_json& json) {
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace

int run_pack(const PackOptions& options, Console console, Progress* progress) {
  const auto batch = Batch::open(options.project, console);
  if (!batch) return exit_problem;
  const Project& project = batch->project;
  std::vector<PreparedLevel> prepared;
  for (const Document* level : levels_to_ship(*batch, options.levels)) {
    if (auto each = PreparedLevel::of(batch->report, level->root(), batch->library, batch->models))
      prepared.push_back(std::move(*each));
  }
  if (!batch->flush(console)) return exit_problem;

  PackWriter pack(batch->library);
  std::set<std::string> hosted;
  for (PreparedLevel& level : prepared) {
    const std::string path = level.path;
    const auto baked = bake_to_ship(*batch, path, level.order, options.threads, console, progress);
    if (!baked) return exit_problem;
    const auto loaded = std::move(level).load(*baked, batch->library);
    if (!loaded) return print_error(project.folder() / path, loaded.error(), console);
    if (const Result<> added = pack.add(packed_level(**loaded, project, path)); !added)
      return print_error(options.project, added.error() + "; mend what skulk check reports", console);
    for (const BrainDef& brain : (*loaded)->definitions().brains)
      std::ranges::transform(brain.host_nodes, std::inserter(hosted, hosted.end()), &HostNodeDef::id);
  }
  const std::string bytes = pack.bytes();
  const Path out = options.out.empty()
                       ? Path(resolved(project.folder()).filename().string().append(pack_extension))
                       : options.out;
  if (const Result<> written = check_output_path(out).and_then([&] { return write_file(out, bytes); });
      !written)
    return print_error(out, written.error(), console);
  console.out << fmt::format(
      "Packed {} into {}, {} KiB.{}\n", counted(prepared.size(), "level"), out.string(),
      (bytes.size() + 1023) / 1024,
      hosted.empty() ? "" : fmt::format(" The game must supply {}.", fmt::join(hosted, ", ")));
  return exit_fine;
}

int run_export(const ExportOptions& options, Console console, Progress* progress) {
  const auto batch = Batch::open(options.source.project, console);
  if (!batch) return exit_problem;
  const Project& project = batch->project;
  const std::vector<const Document*> levels = levels_to_ship(*batch, options.source.levels);
  for (const Document* level : levels) check_for_export(*batch, level->root());
  for (const Document& table : project.documents()) {
    if (table.kind == DocumentKind::table && batch->report.readable(table))
      check_table_values(batch->report, table);
  }
  if (!batch->flush(console)) return exit_problem;

  const auto wants = [&](ExportFormat format) {
    return options.formats.empty() || options.formats.contains(format);
  };
  std::vector<std::pair<std::string, std::string>> files;
  if (wants(ExportFormat::json)) files.emplace_back(markup_schema_file, pretty(level_schema()));
  for (const Document* level : levels) {
    const std::string name = level_name(*level);
    if (wants(ExportFormat::json))
      files.emplace_back(name + ".json", pretty(level_json(project, *level, options.space)));
    if (wants(ExportFormat::glb))
      files.emplace_back(name + ".glb", level_glb(project, *level, batch->models, options.space));
    if (!wants(ExportFormat::bin) && !wants(ExportFormat::obj)) continue;
    const auto baked =
        bake_to_ship(*batch, level->path, bake_order_for(project, level->root(), batch->models),
                     options.source.threads, console, progress);
    if (!baked) return exit_problem;
    for (std::size_t profile = 0; profile < baked->size(); ++profile) {
      // An id may hold what a file's name must not.
      const std::string stem =
          profile == 0
              ? name
              : name + '.' + replace_all(nav_profiles(project)[profile][nav_profile_type.id], "/", "-");
      if (wants(ExportFormat::bin)) {
        auto bytes = for_detour((*baked)[profile].bake).map(write_tile_set);
        if (!bytes) return print_error(level->path, bytes.error(), console);
        for (const std::string& warning : detour_warnings((*baked)[profile].bake))
          print_diagnostics({{Severity::warning, level->path, 1, warning}}, project.folder(), console);
        files.emplace_back(stem + ".bin", std::move(*bytes));
      }
      if (wants(ExportFormat::obj))
        files.emplace_back(stem + ".obj", navmesh_obj(*(*baked)[profile].mesh, options.space));
    }
  }
  for (const auto& [name, bytes] : files) {
    if (const Result<> safe = check_output_path(options.source.out / name); !safe)
      return print_error(options.source.out / name, safe.error(), console);
  }
  for (const auto& [name, bytes] : files) {
    if (const Result<> written = write_file(options.source.out / name, bytes); !written)
      return print_error(options.source.out / name, written.error(), console);
  }
  console.out << fmt::format("Exported {} to {}, in {}.\n", counted(levels.size(), "level"),
                             options.source.out.string(), counted(files.size(), "file"));
  return exit_fine;
}

}  // namespace skulk
