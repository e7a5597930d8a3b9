#include "editors/workbench/commands/batch.h"

#include "core/assets/level_types.h"
#include "core/assets/lookup.h"
#include "core/bake/tile_set_file.h"
#include "core/editing/prefabs.h"
#include "core/import/model_import.h"
#include "core/threads/thread_pool.h"
#include "editors/workbench/check/project_check.h"
#include "editors/workbench/check/property_check.h"
#include "editors/workbench/level/level_geometry.h"
#include "editors/workbench/project/guarded_import.h"

namespace skulk {
namespace {

BakeSettings settings_with_overrides(Element profile, const BakeSource& source) {
  for (const auto& [name, value] : source.profile)
    profile.attributes.insert(profile.attributes.begin(), {name, value});
  return bake_settings(profile);
}

std::optional<BakedProfile> carry_out(const BakeOrder& order, const BakeSource& source, const Path& file,
                                      Console console) {
  ThreadPool threads(source.threads);
  auto baked = bake_level(order, threads);
  if (!baked) {
    print_error(file, baked.error(), console);
    return std::nullopt;
  }
  if (baked->front().bake.navmesh.tiles.empty())
    print_diagnostics({{Severity::warning, file.string(), 1,
                        "nothing here is walkable; check the scale, the up axis and the agent's size"}},
                      {}, console);
  return std::move(baked->front());
}

std::optional<BakedProfile> bake_lone_file(const BakeSource& source, Console console) {
  BakeOrder order{.profiles = {settings_with_overrides({}, source)}};
  if (is_tile_set_file(source.path)) {
    order.tile_set = source.path;
  } else if (const auto model = read_model(source.path, console)) {
    const Mat4 transform = compose({}, {}, Vec3(static_cast<float>(source.scale))) * upright(source.up_axis);
    order.input.solids = PlacedGeometry{std::make_shared<Geometry>(model->assemble({})), transform}.solids();
  } else {
    return std::nullopt;
  }
  return carry_out(order, source, source.path, console);
}

/// A mistake in an agent or a route does not keep a level from being baked.
void check_what_is_baked(Batch& batch, Handle parent) {
  for (const Handle child : batch.project[parent].children) {
    const TypeDecl* type = batch.project.type_of(child);
    const bool is_baked = dynamic_cast<const SolidType*>(type) != nullptr ||
                          (type != nullptr && type->facts.shelf == navigation_shelf);
    if (type == nullptr || is_baked || type == &instance_type) check_element(batch.report, child, {});
    if (type == &group_type || type == &layer_type) check_what_is_baked(batch, child);
  }
}

}  // namespace

bool print_diagnostics(Diagnostics diagnostics, const Path& folder, Console console) {
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.file = (folder / diagnostic.file).lexically_normal().string();
    console.errors << to_string(diagnostic) << '\n';
  }
  return !has_errors(diagnostics);
}

int print_error(const Path& file, std::string message, Console console, int line) {
  print_diagnostics({{Severity::error, file.string(), line, std::move(message)}}, {}, console);
  return exit_problem;
}

std::unique_ptr<Batch> Batch::open(const Path& path, Console console) {
  std::error_code error;
  const std::optional<Path> folder = find_project_folder(path);
  const bool is_folder = is_directory(path, error);
  const auto kind = document_kind(path.string());
  const auto refuse = [&](std::string message) {
    print_error(path, std::move(message), console);
    return nullptr;
  };
  if (!exists(path, error)) return refuse("there is no such file or folder; " + advice_on_missing(path));
  if (is_folder && !folder)
    return refuse(
        fmt::format("the folder has no {}; name a project, or make one with 'skulk new'", project_file));
  if (!is_folder && !kind)
    return refuse(
        "Skulk does not read this kind of file; name a project, or a .level, .prefab, .xml, .scxml, .anim, "
        ".query, .playtest or "
        ".csv "
        "file");

  // A lone level's files are relative to where its project would be.
  const Path home = path.parent_path().filename() == "levels" || path.parent_path().filename() == "tables" ||
                            path.parent_path().filename() == "prefabs" ||
                            path.parent_path().filename() == "animations"
                        ? path.parent_path().parent_path()
                        : path.parent_path();
  auto batch = std::make_unique<Batch>(folder.value_or(home.empty() ? "." : home));
  Project& project = batch->project;
  if (folder) project.open_all();
  if (is_folder || path.filename() == project_file) {
    for (const Document& document : project.documents()) batch->named.push_back(&document);
  } else {
    const std::string relative = absolute(path)
                                     .lexically_normal()
                                     .lexically_relative(absolute(project.folder()).lexically_normal())
                                     .generic_string();
    const Document* document = project.document(relative);
    batch->named.push_back(document != nullptr ? document : &project.open(relative, *kind));
  }
  expand_prefabs(project);
  return batch;
}

const Document* Batch::find_level(std::string_view name) {
  const Document* settings = project.document(project_file);
  if (settings != nullptr && !report.readable(*settings)) return nullptr;
  if (settings != nullptr) check_settings(report, settings->root(), false);
  const bool names_a_level = name.empty() && named.size() == 1 && named[0]->kind == DocumentKind::level;
  const std::string wanted = name.empty() ? start_level_name(project) : std::string(name);
  const Document* level = names_a_level ? named[0] : project.document(level_path(wanted));
  if (level != nullptr) return report.readable(*level) ? level : nullptr;

  std::vector<std::string> names;
  for (const Document& document : project.documents()) {
    if (document.kind == DocumentKind::level) names.push_back(level_name(document));
  }
  const std::vector<std::string_view> views(names.begin(), names.end());
  report.diagnostics.push_back(
      {.file = level_path(wanted),
       .message = fmt::format("there is no level {}; {}", in_quotes(wanted),
                              suggest(wanted, views, "name one in the levels folder"))});
  return nullptr;
}

PlayablePtr Batch::stage(std::string_view level, ParallelFor& threads, Console console) {
  const bool is_playtest = named.size() == 1 && named[0]->kind == DocumentKind::playtest;
  const Document* document = is_playtest ? named[0] : find_level(level);
  auto prepared = document == nullptr ? std::nullopt
                  : is_playtest       ? PreparedLevel::of_playtest(report, *document, library, models)
                                      : PreparedLevel::of(report, document->root(), library, models);
  if (!flush(console) || !prepared) return nullptr;
  level_file = prepared->path;
  const auto staged = LevelStager(library, threads).stage(std::move(*prepared));
  if (!staged) print_error(project.folder() / level_file, staged.error(), console);
  return staged.value_or(nullptr);
}

std::optional<Model> read_model(const Path& file, Console console, Purpose purpose) {
  ImportResult model = import_guarded(file, purpose);
  if (!model) {
    print_error(file, model.error().message, console, model.error().line);
    return std::nullopt;
  }
  return std::move(*model);
}

std::optional<BakedProfile> bake_source(const BakeSource& source, bool stores_tiles, Console console) {
  std::error_code error;
  if (is_regular_file(source.path, error) && !document_kind(source.path.string()))
    return bake_lone_file(source, console);

  const auto batch = Batch::open(source.path, console);
  if (!batch) return std::nullopt;
  const Project& project = batch->project;
  const Document* level = batch->find_level(source.level);
  if (level != nullptr) {
    check_what_is_baked(*batch, level->root());
    check_models(batch->report, level->root(), batch->models);
  }
  const std::size_t profile =
      source.profile_id.empty()
          ? 0
          : setting_index(project, nav_profile_type, source.profile_id).value_or(max_nav_profiles);
  if (profile >= max_nav_profiles)
    batch->report.diagnostics.push_back(
        {.file = std::string(project_file),
         .message = fmt::format("there is no navmesh profile {}; name one in this file",
                                in_quotes(source.profile_id))});
  if (!batch->flush(console) || level == nullptr) return std::nullopt;

  BakeOrder order = bake_order_for(project, level->root(), batch->models);
  order.profiles = {settings_with_overrides(nav_profiles(project)[profile], source)};
  if (!order.stored_tiles.empty()) order.stored_tiles = {order.stored_tiles[profile]};
  order.reuses_tiles = !source.fresh;
  order.stores_tiles = stores_tiles && source.profile.empty();
  return carry_out(order, source, project.folder() / level->path, console);
}

}  // namespace skulk
