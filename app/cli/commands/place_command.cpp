// What an engine's add-on needs in order to start a project, and to put its scene into a level.
#include "app/cli/commands/commands.h"
#include "core/assets/lookup.h"
#include "core/assets/project_types.h"
#include "core/editing/history.h"
#include "core/editing/naming.h"
#include "editors/compiler/pack/batch.h"
#include "editors/compiler/project/project_files.h"
#include "editors/model/scene/level_edits.h"

namespace skulk {

int run_new_empty(const Path& folder, const std::string& level, Console console) {
  const Result<> made =
      path_for_new(folder, DocumentKind::level, level).and_then([&](const std::string& path) {
        return create_project(folder, StartingLevel::empty).map([&] {
          rename(folder / level_path("main"), folder / path);
        });
      });
  if (!made) return print_error(folder, made.error(), console);
  Batch batch(folder);
  const Handle settings = batch.project.open(std::string(project_file), DocumentKind::project).root();
  History(batch.project).apply("", [&](Transaction& edit) {
    edit.set(settings, project_type.start, std::string(trim(level)));
  });
  if (!print_diagnostics(batch.project.save(), folder, console)) return exit_problem;
  console.out << fmt::format("Made a project in {}. Open it with skulk-editor.\n", folder.string());
  return exit_fine;
}

int run_place(const PlaceOptions& options, Console console) {
  const auto batch = Batch::open(options.project, console);
  if (!batch) return exit_problem;
  Project& project = batch->project;
  const Document* prefab = project.document(options.prefab);
  if (prefab == nullptr || prefab->kind != DocumentKind::prefab)
    return print_error(project.folder() / options.prefab,
                       "the project has no such prefab; name one as in prefabs/post.prefab", console);

  const std::string name =
      options.level.empty() ? start_level_name(project) : std::string(trim(options.level));
  if (project.document(level_path(name)) == nullptr) {
    const auto made = create_document(project.folder(), DocumentKind::level, name);
    if (!made) return print_error(project.folder(), made.error(), console);
  }
  const Document& level = project.open(level_path(name), DocumentKind::level);
  if (!batch->report.readable(level)) {
    batch->flush(console);
    return exit_problem;
  }
  const std::vector<Handle> objects = objects_of(project, level.root());
  if (std::ranges::any_of(objects, [&](Handle object) {
        return project.type_of(object) == &instance_type &&
               project[object][instance_type.prefab] == prefab->path;
      })) {
    console.out << fmt::format("{} has {} already.\n", level.path, prefab->path);
    return exit_fine;
  }
  const std::string id = options.id.empty() ? std::string(prefab->name()) : options.id;
  if (numbered_id(id, IdIndex(project, objects)) != id)
    return print_error(
        project.folder() / level.path,
        fmt::format("the id {} is taken, or is no fit id; rename that object, or give another --id",
                    in_quotes(id)),
        console);
  History(project).apply("", [&](Transaction& edit) {
    const Handle instance =
        edit.insert(level.root(), index_in_id_order(project, level.root(), id), instance_type.facts.tag);
    edit.set(instance, instance_type.id, id);
    edit.set(instance, instance_type.prefab, prefab->path);
  });
  if (!print_diagnostics(project.save(), project.folder(), console)) return exit_problem;
  console.out << fmt::format("Placed {} in {}, as {}.\n", prefab->path, level.path, id);
  return exit_fine;
}

}  // namespace skulk
