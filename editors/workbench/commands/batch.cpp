#include "editors/workbench/commands/batch.h"

#include "core/assets/lookup.h"
#include "core/threads/thread_pool.h"
#include "editors/workbench/check/property_check.h"
#include "editors/workbench/level/level_geometry.h"

namespace skulk {
namespace {

std::optional<Bake> bake_solids(std::span<const Solid> solids, const Element& profile,
                                const BakeSource& source, const Path& file, Console console) {
  ThreadPool threads(source.threads);
  auto bake = bake_navmesh(solids, settings_with_overrides(profile, source), threads);
  if (!bake) {
    print_error(file, bake.error(), console);
    return std::nullopt;
  }
  if (bake->navmesh.tiles.empty()) {
    print_diagnostics({{Severity::warning, file.string(), 1,
                        "nothing here is walkable; check the scale, the up axis and the agent's size"}},
                      {}, console);
  }
  return std::move(*bake);
}

std::optional<Bake> bake_model(const BakeSource& source, Console console) {
  auto mesh = import_model(source.path);
  if (!mesh) {
    print_error(source.path, mesh.error().message, console, mesh.error().line);
    return std::nullopt;
  }
  const Solid solid{std::make_shared<Mesh>(std::move(*mesh)),
                    compose({}, {}, Vec3(static_cast<float>(source.scale))) * upright(source.up_axis)};
  return bake_solids({&solid, 1}, {}, source, source.path, console);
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
  if (!exists(path, error)) return refuse("there is no such file or folder; check its name");
  if (is_folder && !folder)
    return refuse(
        fmt::format("the folder has no {}; name a project, or make one with 'skulk new'", project_file));
  if (!is_folder && !kind)
    return refuse("Skulk does not read this kind of file; name a project, or a .level, .xml or .csv file");

  // A lone level's files are relative to where its project would be.
  const Path home = path.parent_path().filename() == "levels" || path.parent_path().filename() == "tables"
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
  return batch;
}

const Document* Batch::find_level(std::string_view name) {
  const Document* settings = project.document(project_file);
  if (settings != nullptr && !report.readable(*settings)) return nullptr;
  if (settings != nullptr) {
    for (const Handle child : project[settings->root()].children) check_element(report, child, {});
  }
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

BakeSettings settings_with_overrides(Element profile, const BakeSource& source) {
  for (const auto& [name, value] : source.profile)
    profile.attributes.insert(profile.attributes.begin(), {name, value});
  return bake_settings(profile);
}

std::optional<Bake> bake_source(const BakeSource& source, Console console) {
  std::error_code error;
  if (is_regular_file(source.path, error) && !document_kind(source.path.string()))
    return bake_model(source, console);
  const auto batch = Batch::open(source.path, console);
  if (!batch) return std::nullopt;
  const Project& project = batch->project;
  const Document* level = batch->find_level(source.level);
  if (level != nullptr) {
    for (const Handle child : project[level->root()].children) {
      const TypeDecl* type = project.type_of(child);
      if (type == nullptr || dynamic_cast<const SolidType*>(type) != nullptr)
        check_element(batch->report, child, {});
    }
    check_models(batch->report, level->root(), batch->models);
  }
  if (!batch->flush(console) || level == nullptr) return std::nullopt;
  return bake_solids(solids_of(project, level->root(), batch->models), first_nav_profile(project), source,
                     project.folder() / level->path, console);
}

}  // namespace skulk
