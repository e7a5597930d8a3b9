#include "core/assets/lookup.h"
#include "core/editing/history.h"
#include "core/threads/thread_pool.h"
#include "editors/workbench/check/navigation_check.h"
#include "editors/workbench/check/project_check.h"
#include "editors/workbench/commands/batch.h"
#include "editors/workbench/level/level_edits.h"
#include "editors/workbench/level/level_geometry.h"

namespace skulk {
namespace {

void check_ground(Batch& batch, const Document& level) {
  const Project& project = batch.project;
  check_models(batch.report, level.root(), batch.models);
  // With a mesh missing, everything on it would be reported too.
  const std::vector<Solid> solids = solids_of(project, level.root(), batch.models);
  const auto is_solid = [&](Handle object) {
    return dynamic_cast<const SolidType*>(project.type_of(object)) != nullptr;
  };
  if (std::ssize(solids) != std::ranges::count_if(objects_of(project, level.root()), is_solid)) return;

  ThreadPool threads;
  const auto navmesh =
      bake_navmesh(solids, bake_settings(first_nav_profile(project)), threads).and_then([](const Bake& bake) {
        return NavMesh::create(bake.navmesh);
      });
  if (!navmesh) {
    batch.report.add(Severity::error, level.root(), navmesh.error());
    return;
  }
  NavQuery navigation(*navmesh);
  check_navigation(batch.report, level.root(), navigation);
}

bool check_path(const Path& path, Console console) {
  if (is_model_file(path)) {
    const auto mesh = import_model(path);
    if (!mesh) print_error(path, mesh.error().message, console, mesh.error().line);
    return mesh.has_value();
  }
  const auto batch = Batch::open(path, console);
  if (!batch) return false;
  for (const Document* document : batch->named) {
    check_document(batch->report, *document, batch->library);
    if (document->kind == DocumentKind::level && !document->error) check_ground(*batch, *document);
  }
  return batch->flush(console);
}

bool format_path(const Path& path, Console console) {
  const auto batch = Batch::open(path, console);
  if (!batch) return false;
  for (const Document* document : batch->named) batch->report.readable(*document);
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

int run_new(const Path& folder, const std::optional<ModelPlacement>& model, Console console) {
  // First, so that a bad model leaves no half-made project behind.
  if (model) {
    const auto mesh = import_model(model->file);
    if (!mesh) return print_error(model->file, mesh.error().message, console, mesh.error().line);
  }
  const auto created = create_project(folder, model ? StartingLevel::empty : StartingLevel::patrol);
  if (!created) return print_error(folder, created.error(), console);
  if (model) {
    const auto copy = copy_model_into(folder, model->file);
    if (!copy) return print_error(model->file, copy.error(), console);
    Batch batch(folder);
    const Handle level = batch.project.open(level_path("main"), DocumentKind::level).root();
    History(batch.project).apply("", [&](Transaction& edit) {
      const Handle mesh = edit.insert(level, 0, mesh_type.facts.tag);
      edit.set_text(mesh, "id", id_from_file_name(*copy));
      set_model(edit, mesh, {*copy, model->scale, model->up_axis});
    });
    if (!print_diagnostics(batch.project.save(), folder, console)) return exit_problem;
  }
  console.out << fmt::format("Made a project in {}. Open it with skulk-editor.\n", folder.string());
  return exit_fine;
}

int run_check(std::span<const Path> paths, Console console) {
  return for_each_path(paths, console, check_path);
}

int run_format(std::span<const Path> paths, Console console) {
  return for_each_path(paths, console, format_path);
}

}  // namespace skulk
