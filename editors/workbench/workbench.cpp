#include "editors/workbench/workbench.h"

#include <algorithm>
#include <random>

#include "core/assets/project_types.h"
#include "core/editing/naming.h"
#include "editors/workbench/check/navigation_check.h"
#include "editors/workbench/check/project_check.h"
#include "editors/workbench/level/level_edits.h"
#include "editors/workbench/level/level_geometry.h"

namespace skulk {

OpenLevel::OpenLevel(const Document& document, const Project& project, History& history, Selection& selection,
                     ModelLibrary& models, const NodeLibrary& library)
    : document(document),
      session(project, history, selection, models, document.root(), std::random_device()()),
      tools(session),
      play(session, library) {}

Workbench::Workbench(const Path& folder)
    : project(folder, library.declarations()),
      history(project),
      selection(project, history),
      models(folder, Loading::in_background),
      history_subscription_(history.changed.subscribe([this](const Changes& /*changes*/, ChangeCause cause) {
        if (cause != ChangeCause::preview) request_check();
      })) {
  project.open_all();
  const Document* start = project.document(level_path(start_level_name(project)));
  const auto any = std::ranges::find(project.documents(), DocumentKind::level, &Document::kind);
  if (start != nullptr || any != project.documents().end()) open_level(start != nullptr ? *start : *any);
}

void Workbench::close_level() {
  if (!level_) return;
  level_->tools.use_gizmo({});
  level_->play.stop();
  level_closing();
  level_subscriptions_.clear();
  level_.reset();
}

void Workbench::open_level(const Document& document) {
  if (level_ && &level_->document == &document) return;
  close_level();
  selection.set({});
  if (!document.error) {
    level_ = std::make_unique<OpenLevel>(document, project, history, selection, models, library);
    level_subscriptions_ = {level_->session.navigation.changed.subscribe([this] { request_check(); }),
                            level_->play.problems_changed.subscribe([this] { request_check(); }),
                            level_->play.state_changed.subscribe([this] { became_busy(); })};
    frame_when_loaded_ = true;
  }
  level_opened();
  request_check();
}

Result<const Document*> Workbench::create(DocumentKind kind, std::string_view name) {
  return create_document(project.folder(), kind, name).map([&](const std::string& path) {
    const Document& document = project.open(path, kind);
    documents_changed();
    request_check();
    return &document;
  });
}

Result<Handle> Workbench::import_mesh(const ModelPlacement& model) {
  if (!level_) return failure("no level is open; open or make one first");
  return copy_model_into(project.folder(), model.file).map([&](const std::string& path) {
    Handle mesh = Handle::none;
    history.apply("Import mesh", [&](Transaction& edit) {
      mesh =
          add_object(edit, level_->session.root, mesh_type, id_from_file_name(path), level_->session.random);
      set_model(edit, mesh, {path, model.scale, model.up_axis});
    });
    selection.set({mesh});
    frame_when_loaded_ = true;
    documents_changed();
    return mesh;
  });
}

Result<Handle> Workbench::add_archetype() {
  if (project.document(archetype_file) == nullptr) {
    const auto written = write_file(project.folder() / archetype_file, "id,tree,speed\n");
    if (!written) return tl::unexpected(written.error());
    project.open_all();
    documents_changed();
  }
  const Document& table = *project.document(archetype_file);
  if (table.error) return failure("{} cannot be read; mend it first", table.path);
  Handle row = Handle::none;
  Random random{std::random_device()()};
  history.apply("Add archetype", [&](Transaction& edit) {
    const std::string id = fresh_id("archetype", IdIndex(project, archetypes_of(project)), random);
    row = edit.insert(table.root(), index_in_id_order(project, table.root(), id), archetype_type.facts.tag);
    edit.set(row, archetype_type.id, id);
  });
  selection.set({row});
  return row;
}

void Workbench::select_nav_profile() {
  const Document& settings = *project.document(project_file);
  if (settings.error) return;
  if (project.top_elements(project_file, nav_profile_type).empty()) {
    history.apply("Add navmesh profile", [&](Transaction& edit) {
      edit.insert(settings.root(), Transaction::at_end, nav_profile_type.facts.tag);
    });
  }
  selection.set({project.top_elements(project_file, nav_profile_type).front()});
}

bool Workbench::has_unsaved_edits() const {
  return std::ranges::any_of(project.documents(),
                             [&](const Document& document) { return project.is_modified(document); });
}

std::vector<std::string> Workbench::save_conflicts() const {
  std::vector<std::string> paths;
  for (const Document& document : project.documents()) {
    if (project.is_modified(document) && project.changed_on_disk(document)) paths.push_back(document.path);
  }
  return paths;
}

Diagnostics Workbench::save() {
  if (level_) level_->tools.confirm();
  history.cancel_preview();
  Diagnostics failures = project.save();
  documents_changed();
  return failures;
}

std::size_t Workbench::reload_changed_files() {
  if (history.previewing()) return 0;
  std::vector<const Document*> changed;
  for (const Document& document : project.documents()) {
    // A file that has gone keeps its contents here, where they can still be looked at.
    std::error_code error;
    const bool is_there = exists(project.folder() / document.path, error);
    if (is_there && !project.is_modified(document) && project.changed_on_disk(document))
      changed.push_back(&document);
  }
  const Document* level =
      level_ ? &level_->document : project.document(level_path(start_level_name(project)));
  const std::optional<Camera> camera = level_ ? std::optional(level_->session.camera) : std::nullopt;
  if (!changed.empty()) {
    close_level();
    selection.set({});
    history.clear();
  }
  for (const Document* document : changed) project.open(std::string(document->path), document->kind);
  project.open_all();
  documents_changed();
  if (!changed.empty() && level != nullptr) open_level(*level);
  if (!changed.empty() && level_ && camera) {
    level_->session.camera = *camera;
    frame_when_loaded_ = false;
  }
  if (models.forget_changed() && level_) level_->session.scene.refresh();
  request_check();
  return changed.size();
}

void Workbench::request_check() {
  check_wanted_ = true;
  became_busy();
}

bool Workbench::wants_bake() const {
  return bakes_automatically && level_ && level_->session.navigation.wants_bake();
}

bool Workbench::busy() const {
  if (check_wanted_ || models.loading() || wants_bake()) return true;
  return level_ &&
         (level_->session.navigation.progress() != nullptr || level_->play.state() == PlayState::starting);
}

void Workbench::poll() {
  if (models.poll()) {
    if (level_) level_->session.scene.refresh();
    check_wanted_ = true;
  }
  if (history.previewing()) return;
  if (level_ && !models.loading()) {
    if (std::exchange(frame_when_loaded_, false)) level_->session.frame_selection();
    if (wants_bake()) level_->session.bake(false);
    level_->session.navigation.poll();
    level_->play.poll();
  }
  if (std::exchange(check_wanted_, false)) check();
}

void Workbench::check() {
  Report report(project);
  for (const Document& document : project.documents()) check_document(report, document, library);
  if (level_) {
    const LevelSession& session = level_->session;
    const LevelNavigation& navigation = session.navigation;
    check_models(report, session.root, models);
    if (!navigation.error().empty()) report.add(Severity::error, session.root, navigation.error());
    // On the last bake even while it is out of date, so that the list does not flicker with each edit.
    if (navigation.query() != nullptr) check_navigation(report, session.root, *navigation.query());
    for (const Diagnostic& problem : level_->play.problems()) report.diagnostics.push_back(problem);
  }
  Diagnostics found = report.finish();
  if (found == problems_) return;
  problems_ = std::move(found);
  problems_changed();
}

}  // namespace skulk
