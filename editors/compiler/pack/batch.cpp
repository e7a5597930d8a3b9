#include "editors/compiler/pack/batch.h"

#include "core/assets/level_types.h"
#include "core/assets/lookup.h"
#include "core/bake/tile_set_file.h"
#include "core/editing/prefabs.h"
#include "core/import/model_import.h"
#include "core/threads/thread_pool.h"
#include "editors/compiler/level/project_check.h"
#include "editors/compiler/models/level_geometry.h"
#include "editors/compiler/project/guarded_import.h"
#include "editors/compiler/project/project_files.h"
#include "editors/compiler/project/property_check.h"

namespace skulk {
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
    const std::string relative =
        absolute_path(path).lexically_relative(absolute_path(project.folder())).generic_string();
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

PlayablePtr Batch::load(std::string_view level, ParallelFor& threads, Console console) {
  const bool is_playtest = named.size() == 1 && named[0]->kind == DocumentKind::playtest;
  const Document* document = is_playtest ? named[0] : find_level(level);
  auto prepared = document == nullptr ? std::nullopt
                  : is_playtest       ? PreparedLevel::of_playtest(report, *document, library, models)
                                      : PreparedLevel::of(report, document->root(), library, models);
  if (!flush(console) || !prepared) return nullptr;
  level_file = prepared->path;
  const auto loaded = LevelLoader(library, threads).load(std::move(*prepared));
  if (!loaded) print_error(project.folder() / level_file, loaded.error(), console);
  return loaded.value_or(nullptr);
}

}  // namespace skulk
