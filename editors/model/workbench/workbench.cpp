#include "editors/model/workbench/workbench.h"

#include <algorithm>
#include <random>

#include "core/assets/project_types.h"
#include "core/editing/naming.h"
#include "core/editing/prefabs.h"
#include "editors/compiler/brains/behaviour_check.h"
#include "editors/compiler/level/animation_check.h"
#include "editors/compiler/level/project_check.h"
#include "editors/compiler/models/level_geometry.h"
#include "editors/compiler/project/project_files.h"
#include "editors/compiler/project/property_check.h"
#include "editors/model/analysis/breakpoint_file.h"
#include "editors/model/scene/layout_check.h"
#include "editors/model/scene/level_edits.h"

namespace skulk {

OpenLevel::OpenLevel(const Document& document, const Project& project, History& history, Selection& selection,
                     ModelLibrary& models, const NodeLibrary& library)
    : document(document),
      session(project, history, selection, models, document.root(), std::random_device()()),
      bookmarks(project.folder(), document.path),
      tools(session),
      play(session, library),
      exposure(session, library),
      sneak(session, library) {}

Workbench::Workbench(const Path& folder, Loose /*unused*/)
    : project(folder, library.declarations()),
      history(project),
      selection(project, history),
      models(folder, Loading::in_background),
      history_subscription_(history.changed.subscribe([this](const Changes& /*changes*/, ChangeCause cause) {
        cause == ChangeCause::preview ? became_busy() : request_check();
      })),
      study_subscription_(studies.changed.subscribe([this] {
        became_busy();
        if (level_ != nullptr) level_->session.view_changed();
      })) {}

Workbench::Workbench(const Path& folder) : Workbench(folder, Loose()) {
  project.open_all();
  expand_prefabs(project);
  load_breakpoints(project, debugger.breakpoints);
  breakpoint_subscription_ =
      debugger.breakpoints.changed.subscribe([this] { store_breakpoints(project, debugger.breakpoints); });
  const Document* start = project.document(level_path(start_level_name(project)));
  const auto any = std::ranges::find(project.documents(), DocumentKind::level, &Document::kind);
  if (start != nullptr || any != project.documents().end()) open_level(start != nullptr ? *start : *any);
}

void Workbench::run_playtests(std::span<const Document* const> documents) {
  playtests.run(documents);
  became_busy();
}

void Workbench::leave_level() {
  if (level_ == nullptr) return;
  level_->tools.use_gizmo(level_->tools.gizmo());
  level_->play.stop();
  debugger.attach(nullptr);
  level_subscriptions_.clear();
  level_ = nullptr;
}

void Workbench::close_levels(const std::function<bool(const Document&)>& is_wanted) {
  // Taken out first, since closing a tab may open another level.
  std::list<OpenLevel> closing;
  for (auto level = levels_.begin(); level != levels_.end();) {
    const auto own = level++;
    if (&*own != level_ && !is_wanted(own->document)) closing.splice(closing.end(), levels_, own);
  }
  for (const OpenLevel& level : closing) level_closing(level.document);
}

void Workbench::open_level(const Document& document) {
  if (level_ != nullptr && &level_->document == &document) return;
  leave_level();
  selection.set({});
  touched_.clear();
  if (!document.error) {
    const auto found =
        std::ranges::find(levels_, &document, [](const OpenLevel& level) { return &level.document; });
    level_ = found != levels_.end()
                 ? &*found
                 : &levels_.emplace_back(document, project, history, selection, models, library);
    level_subscriptions_ = {
        level_->session.navigation.changed.subscribe([this] { request_check(); }),
        level_->session.scene.object_changed.subscribe([this](Handle object) { touched_.insert(object); }),
        level_->play.problems_changed.subscribe([this] { request_check(); }),
        level_->play.state_changed.subscribe([this] { became_busy(); }),
        level_->exposure.changed.subscribe([this] { became_busy(); }),
        level_->sneak.changed.subscribe([this] { became_busy(); }),
        level_->session.drawing.subscribe(
            [this](Overlay& overlay) { studies.draw_heat(overlay, level_->session); })};
    debugger.attach(&level_->play);
    frame_when_loaded_ = !level_->view.has_camera();
  }
  level_opened();
  request_check();
}

Result<const Document*> Workbench::create(DocumentKind kind, std::string_view name, std::string_view text) {
  return create_document(project.folder(), kind, name, text).map([&](const std::string& path) {
    return &take_in(path, kind);
  });
}

const Document& Workbench::take_in(const std::string& path, DocumentKind kind) {
  const Document& document = project.open(path, kind);
  documents_changed();
  request_check();
  return document;
}

Result<const Document*> Workbench::open_behaviour(const Path& file) {
  std::error_code error;
  const std::optional<DocumentKind> kind = document_kind(file.string());
  if (!kind || !is_behaviour(*kind) || !is_regular_file(file, error))
    return failure("there is no such tree or chart; name an .xml, .btproj or .scxml file");
  const std::string path = relative_to(project.folder(), file).generic_string();
  if (project.document(path) == nullptr) {
    project.open(path, *kind);
    documents_changed();
    request_check();
  }
  return project.document(path);
}

bool Workbench::has_unsaved_edits() const {
  return std::ranges::any_of(project.documents(),
                             [&](const Document& document) { return project.is_modified(document); });
}

Diagnostics Workbench::save() {
  if (level_ != nullptr) level_->tools.commit();
  history.cancel_preview();
  Diagnostics failures = project.save();
  if (failures.empty()) imports.follow_save();
  if (!is_loose()) store_breakpoints(project, debugger.breakpoints);
  documents_changed();
  return failures;
}

std::size_t Workbench::reload_changed_files() {
  if (history.previewing()) return 0;
  std::vector<Draft> changed;
  std::vector<const Document*> unreadable;
  for (const Document& document : project.documents()) {
    // A file that has gone keeps its contents here, where they can still be looked at.
    std::error_code error;
    const bool is_there = exists(project.folder() / document.path, error);
    if (!is_there || project.is_modified(document) || !project.changed_on_disk(document)) continue;
    const Result<std::string> text = read_file(project.folder() / document.path);
    text ? changed.push_back({document.path, *text, *text}) : unreadable.push_back(&document);
  }
  // A new prefab gives its instances their objects, which undo knows nothing of.
  const auto prefabs = [&] {
    return std::ranges::count(project.documents(), DocumentKind::prefab, &Document::kind);
  };
  const auto prefabs_before = prefabs();
  if (!is_loose()) project.open_all();
  if (!unreadable.empty() || prefabs() != prefabs_before) {
    start_afresh([&] {
      for (const Document* document : unreadable) project.open(std::string(document->path), document->kind);
    });
  }
  take_drafts("Reload " + (changed.size() == 1 ? changed[0].path : counted(changed.size(), "file")), changed);
  reload_changed_models();
  return changed.size() + unreadable.size();
}

void Workbench::take_drafts(std::string label, std::span<const Draft> drafts) {
  const bool are_readable = std::ranges::all_of(drafts, [&](const Draft& draft) {
    const Document* document = project.document(draft.path);
    ElementStore scratch;
    return document != nullptr && !document->error && read_document(document->kind, draft.text, scratch);
  });
  if (!are_readable) {
    start_afresh([&] {
      for (const Draft& draft : drafts) project.open(draft);
    });
  } else if (!drafts.empty()) {
    // Each document with the style that it does not have at the moment.
    const auto others = std::make_shared<std::vector<std::pair<const Document*, FileStyle>>>();
    const auto swap_styles = [this, others](bool /*is_done*/) {
      for (auto& [document, style] : *others)
        project.set_style(*document, std::exchange(style, document->file.style));
    };
    const auto rewrite = [&](Transaction& edit) {
      for (const Draft& draft : drafts) {
        const Document& document = *project.document(draft.path);
        others->emplace_back(&document, edit.rewrite(document, draft.text));
        project.rebase(document, draft.base);
        project.open_named_by(document);
      }
      swap_styles(true);
    };
    history.apply(std::move(label), rewrite, swap_styles);
  }
  documents_changed();
  request_check();
}

void Workbench::start_afresh(const std::function<void()>& read) {
  const Document* level =
      level_ != nullptr ? &level_->document : project.document(level_path(start_level_name(project)));
  const std::optional<Camera> camera =
      level_ != nullptr && !frame_when_loaded_ ? std::optional(level_->session.camera) : std::nullopt;
  debugger.stop_dry_run();
  brains_.clear();
  studies.forget();
  tuning.forget();
  leave_level();
  close_levels([](const Document& /*any*/) { return false; });
  selection.set({});
  history.clear();
  read();
  expand_prefabs(project);
  load_breakpoints(project, debugger.breakpoints);
  documents_changed();
  if (level != nullptr) open_level(*level);
  if (level_ != nullptr && camera) {
    level_->session.camera = *camera;
    frame_when_loaded_ = false;
  }
}

void Workbench::reload_changed_models() {
  const bool is_reloading = models.reload_changed();
  if (imports.watch_sources() || is_reloading) became_busy();
}

void Workbench::request_check() {
  // A slow check of everything waits for a pause in the work. What was edited is checked at once.
  if (check_took_ > std::chrono::milliseconds(200))
    check_due_ = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  check_wanted_ = true;
  became_busy();
}

bool Workbench::wants_bake() const {
  return bakes_automatically && level_ != nullptr && level_->session.navigation.wants_bake();
}

bool Workbench::busy() const {
  if (check_wanted_ || models.loading() || imports.is_busy() || wants_bake() || playtests.is_busy() ||
      studies.is_busy() || tuning.is_busy())
    return true;
  return level_ != nullptr && (level_->session.navigation.progress() != nullptr || level_->play.is_busy() ||
                               level_->exposure.is_busy() || level_->sneak.is_busy());
}

void Workbench::poll() {
  if (models.poll()) {
    for (OpenLevel& level : levels_) {
      level.session.scene.refresh();
      level.session.view_changed();
    }
    check_wanted_ = true;
  }
  if (history.previewing()) {
    check_touched();
    if (level_ != nullptr) level_->exposure.poll();
    return;
  }
  imports.poll();
  if (level_ != nullptr && !models.loading()) {
    if (std::exchange(frame_when_loaded_, false)) level_->session.frame_selection();
    level_->view.note_first_framing();
    if (wants_bake()) level_->session.bake(false);
    level_->session.navigation.poll();
    level_->play.poll();
    level_->exposure.poll();
    level_->sneak.poll();
  }
  playtests.poll();
  studies.poll();
  tuning.poll();
  if (!check_wanted_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < check_due_) return check_touched();
  check_wanted_ = false;
  check();
  check_took_ = std::chrono::steady_clock::now() - now;
}

void Workbench::check_touched() {
  if (level_ == nullptr || touched_.empty()) return;
  const LevelSession& session = level_->session;
  std::set<Handle> objects = std::exchange(touched_, {});
  for (const Handle object : std::set(objects))
    objects.insert(session.scene.users_of(object).begin(), session.scene.users_of(object).end());

  Report report(project);
  const IdIndex archetypes(project, archetypes_of(project));
  LayoutCheck layout(report, session.scene, navigation_to_check());
  for (const Handle object : objects) {
    if (project.elements().find(object) == nullptr) continue;
    // What a group holds has not changed with it.
    if (project.type_of(object) == &instance_type || !holds_objects(project.type_of(object)))
      check_element(report, object, names_for(project, session.root, session.scene.ids(), &archetypes));
    check_unique_ids(report, {&object, 1}, session.scene.ids());
    layout.check(object);
  }

  const auto is_outdated = [&](const Diagnostic& problem) {
    if (problem.element == Handle::none || problem.file != level_->document.path) return false;
    return project.elements().find(problem.element) == nullptr ||
           objects.contains(object_of(project, problem.element));
  };
  Diagnostics outdated;
  std::ranges::copy_if(problems_, std::back_inserter(outdated), is_outdated);
  const Diagnostics found = report.finish();
  if (found == outdated) return;
  std::erase_if(problems_, is_outdated);
  problems_.insert(problems_.end(), found.begin(), found.end());
  tidy(problems_);
  note_troubles();
  problems_changed();
}

void Workbench::note_troubles() {
  if (level_ == nullptr) return;
  std::unordered_map<Handle, Severity> troubled;
  for (const Diagnostic& problem : problems_) {
    if (problem.file != level_->document.path || project.elements().find(problem.element) == nullptr)
      continue;
    Severity& worst =
        troubled.try_emplace(object_of(project, problem.element), problem.severity).first->second;
    worst = std::min(worst, problem.severity);
  }
  if (std::exchange(level_->session.troubled, troubled) != troubled) level_->session.view_changed();
}

std::span<NavQuery> Workbench::navigation_to_check() const {
  // The last bake even while it is out of date, so that the list does not flicker with each edit. A prefab
  // stands on the ground of other files.
  return level_->document.kind == DocumentKind::level ? level_->session.navigation.queries()
                                                      : std::span<NavQuery>();
}

void Workbench::check() {
  touched_.clear();
  Report report(project);
  const std::size_t documents = project.documents().size();
  for (const Document& document : project.documents()) project.open_named_by(document);
  if (project.documents().size() != documents) documents_changed();
  for (const Document& document : project.documents()) check_document(report, document, library, models);
  brains_ = check_behaviours(report);
  check_animations(report, brains_, models);
  if (level_ != nullptr) {
    const LevelSession& session = level_->session;
    const LevelNavigation& navigation = session.navigation;
    check_models(report, session.root, models);
    if (!navigation.error().empty()) report.add(Severity::error, session.root, navigation.error());
    if (navigation.up_to_date()) report_warnings(report, session.root, *navigation.baked());
    LayoutCheck(report, session.scene, navigation_to_check()).check_level();
    for (const Diagnostic& problem : level_->play.problems()) report.diagnostics.push_back(problem);
    level_->queries.refresh();
  }
  Diagnostics found = report.finish();
  checked();
  const bool is_changed = found != problems_;
  problems_ = std::move(found);
  note_troubles();
  if (is_changed) problems_changed();
}

}  // namespace skulk
