#include "app/cli/commands/bake_source.h"
#include "app/cli/commands/commands.h"
#include "core/assets/lookup.h"
#include "core/bake/tile_set_file.h"
#include "core/editing/history.h"
#include "core/import/model_import.h"
#include "core/threads/thread_pool.h"
#include "editors/compiler/brains/behaviour_check.h"
#include "editors/compiler/brains/tree_conversion.h"
#include "editors/compiler/level/animation_check.h"
#include "editors/compiler/level/project_check.h"
#include "editors/compiler/models/level_geometry.h"
#include "editors/compiler/pack/batch.h"
#include "editors/compiler/project/guarded_import.h"
#include "editors/compiler/project/project_files.h"
#include "editors/model/scene/layout_check.h"
#include "editors/model/scene/level_edits.h"

namespace skulk {
namespace {

void check_layout(Batch& batch, const Document& document) {
  const Project& project = batch.project;
  std::vector<NavQuery> navigation;
  // With a mesh missing, everything on it would be reported too.
  if (check_models(batch.report, document.root(), batch.models) && document.kind == DocumentKind::level) {
    ThreadPool threads;
    const auto baked = bake_level(bake_order_for(project, document.root(), batch.models), threads);
    if (!baked) batch.report.add(Severity::error, document.root(), baked.error());
    if (baked) report_warnings(batch.report, document.root(), *baked);
    if (baked) navigation = queries_on(*baked);
  }
  LayoutCheck(batch.report, LevelScene(project, document.root(), batch.models), navigation).check_level();
}

bool check_path(const Path& path, Console console) {
  if (is_tile_set_file(path)) return bake_source({path}, false, console).has_value();
  if (is_model_file(path)) {
    // A file that only lends its clips has no faces.
    if (const auto rig = import_guarded(path, Purpose::character); rig && rig->parts.empty()) return true;
    const auto model = read_model(path, console);
    return model && print_diagnostics(missing_textures(*model, path.string()), {}, console);
  }
  const auto batch = Batch::open(path, console);
  if (!batch) return false;
  check_animations(batch->report, check_behaviours(batch->report), batch->models);
  // Of a project's files, only those that were named are spoken of.
  std::erase_if(batch->report.diagnostics, [&](const Diagnostic& problem) {
    return batch->project.document(project_file) != nullptr &&
           std::ranges::count(batch->named, problem.file, &Document::path) == 0;
  });
  for (const Document* document : batch->named) {
    check_document(batch->report, *document, batch->library, batch->models);
    if (holds_objects(document->kind) && !document->error) check_layout(*batch, *document);
  }
  return batch->flush(console);
}

bool save_path(const Path& path, Console console, bool converts) {
  const auto batch = Batch::open(path, console);
  if (!batch) return false;
  for (const Document* document : batch->named) {
    if (batch->report.readable(*document) && converts)
      History(batch->project).apply("", [&](Transaction& edit) { convert_to_version_4(edit, *document); });
  }
  const bool saved = print_diagnostics(batch->project.save(), batch->project.folder(), console);
  return batch->flush(console) && saved;
}

int for_each_path(std::span<const Path> paths, Console console, bool (*command)(const Path&, Console)) {
  int status = exit_fine;
  for (const Path& path : paths) {
    if (!command(path, console)) status = exit_problem;
  }
  return status;
}

}  // namespace

int run_new(const Path& folder, const std::optional<ModelPlacement>& placement, Console console) {
  // First, so that a bad model leaves no half-made project behind.
  const std::optional<Model> model = placement ? read_model(placement->file, console) : std::nullopt;
  if (placement && !model) return exit_problem;

  const auto created = create_project(folder, model ? StartingLevel::empty : StartingLevel::patrol);
  if (!created) return print_error(folder, created.error(), console);

  if (model) {
    const auto copy = copy_into_project(folder, mesh_type.file.facts.of, placement->file, model->companions);
    if (!copy) return print_error(placement->file, copy.error(), console);
    Batch batch(folder);
    const Handle level = batch.project.open(level_path("main"), DocumentKind::level).root();
    History(batch.project).apply("", [&](Transaction& edit) {
      add_mesh(edit, level, {*copy, placement->scale, placement->up_axis}, *model, nullptr);
    });
    if (!print_diagnostics(batch.project.save(), folder, console)) return exit_problem;
  }
  console.out << fmt::format("Made a project in {}. Open it with skulk-editor.\n", folder.string());
  return exit_fine;
}

int run_new_sample(const Path& folder, const std::string& name, Console console) {
  if (const Result<> copied = copy_sample_to(folder, {name}); !copied)
    return print_error(folder, copied.error(), console);
  console.out << fmt::format("Copied the {} to {}. Open it with skulk-editor.\n", name, folder.string());
  return exit_fine;
}

int run_check(std::span<const Path> paths, Console console) {
  return for_each_path(paths, console, check_path);
}

int run_format(std::span<const Path> paths, Console console) {
  return for_each_path(paths, console,
                       [](const Path& path, Console streams) { return save_path(path, streams, false); });
}

int run_convert(std::span<const Path> paths, Console console) {
  return for_each_path(paths, console,
                       [](const Path& path, Console streams) { return save_path(path, streams, true); });
}

}  // namespace skulk
