#include "editors/window/workspace.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenu>
#include <QSettings>

#include "core/assets/tree_types.h"
#include "editors/analysis/level_panel.h"
#include "editors/animation/animation_pane.h"
#include "editors/chart/chart_canvas.h"
#include "editors/common/qt_values.h"
#include "editors/common/theme.h"
#include "editors/common/value_edit.h"
#include "editors/common/widgets.h"
#include "editors/graph/behaviour_extras.h"
#include "editors/graph/debug_panel.h"
#include "editors/graph/key_panel.h"
#include "editors/level/asset_browser.h"
#include "editors/level/import_dialog.h"
#include "editors/level/inspector_extras.h"
#include "editors/level/level_pane.h"
#include "editors/level/outliner.h"
#include "editors/level/wave_panel.h"
#include "editors/playtest/playtest_pane.h"
#include "editors/query/query_pane.h"
#include "editors/table/table_pane.h"
#include "editors/timeline/timeline_panel.h"
#include "editors/tree/node_palette.h"
#include "editors/tree/tree_canvas.h"
#include "editors/tree/tree_pane.h"
#include "editors/window/event_log.h"
#include "editors/window/history_panel.h"
#include "editors/window/main_toolbar.h"
#include "editors/window/menus.h"
#include "editors/window/preferences.h"
#include "editors/window/problems_panel.h"
#include "editors/window/project_panel.h"
#include "editors/window/unreadable_pane.h"
#include "editors/workbench/level/timelines.h"

namespace skulk {

namespace {
constexpr auto layout_setting = "window/panels";
}  // namespace

Workspace::Workspace(Workbench& bench, Commands& commands, QMenuBar& menus) : Shell(bench, commands) {
  setWindowFlags(Qt::Widget);
  setCentralWidget(panes);
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  setContextMenuPolicy(Qt::PreventContextMenu);
  hint_->setObjectName("hint");
  hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->setContentsMargins(6, 0, 6, 0);
  statusBar()->addWidget(hint_, 1);
  statusBar()->addPermanentWidget(activity_);

  add_edit_menu({*menus.addMenu("&Edit"), commands, *this});
  add_level_menu({*menus.addMenu("&Level"), commands, *this});
  add_arrange_menu({*menus.addMenu("&Arrange"), commands, *this});
  add_navmesh_menu({*menus.addMenu("&Navmesh"), commands, *this});
  add_behaviour_menu({*menus.addMenu("&Behaviour"), commands, *this});
  add_animation_menu({*menus.addMenu("An&imation"), commands, *this});
  add_table_menu({*menus.addMenu("&Table"), commands, *this});
  add_play_menu({*menus.addMenu("&Play"), commands, *this});
  add_debug_menu({*menus.addMenu("&Debug"), commands, *this});
  add_ask_menu({*menus.addMenu("A&sk"), commands, *this});
  add_panels();
  add_view_menu({*menus.addMenu("&View"), commands, *this});
  addToolBar(new MainToolbar(*this));
  remember_switches(commands);
  default_layout_ = saveState();
  restoreState(QSettings().value(layout_setting).toByteArray());
  hide_occasional_panels();

  poll_timer_.callOnTimeout([this] { poll(); });
  model_timer_.callOnTimeout([&bench] { bench.reload_changed_models(); });
  model_timer_.start(1000);
  play_timer_.setTimerType(Qt::PreciseTimer);
  play_timer_.callOnTimeout(
      [this] { this->bench.level()->play.advance(static_cast<double>(play_clock_.restart()) / 1000); });
  subscriptions_ = {bench.became_busy.subscribe([this] {
                      if (!poll_timer_.isActive()) poll_timer_.start(15);
                    }),
                    bench.level_closing.subscribe([this] {
                      if (Pane* pane = panes->pane_of(this->bench.level()->document)) panes->remove(*pane);
                    }),
                    bench.level_opened.subscribe([this] { follow_level(); }),
                    bench.documents_changed.subscribe([this] { replace_stale_panes(); }),
                    bench.checked.subscribe([this] { refresh(); }),
                    bench.selection.changed.subscribe([this] { follow_selection(); }),
                    bench.history.changed.subscribe([this](const Changes& /*changes*/, ChangeCause cause) {
                      if (cause != ChangeCause::preview) refresh();
                    }),
                    bench.debugger.changed.subscribe([this] { follow_debugger(); }),
                    bench.debugger.stopped_at.subscribe([this](Handle element) {
                      // Once the step is over.
                      QTimer::singleShot(0, this, [this, element] {
                        reveal(element);
                        show_panel("Debugger");
                      });
                    }),
                    graph_shown.subscribe([this] { refresh(); }),
                    panes->active_changed.subscribe([this] { follow_active_pane(); })};
  follow_level();
  if (const Document* start = bench.project.document(level_path(start_level_name(bench.project)));
      start != nullptr && start->error)
    open(*start);
  poll_timer_.start(15);
}

Workspace::~Workspace() {
  QSettings().setValue(layout_setting, saveState());
  subscriptions_.clear();
  level_subscriptions_.clear();
  // The panes use this object's members, which go before its children would.
  for (Pane* pane : panes->panes()) delete pane;
}

QDockWidget* Workspace::add_dock(const QString& title, QWidget* contents, Qt::DockWidgetArea area) {
  auto* dock = new QDockWidget(title, this);
  dock->setObjectName(title);
  dock->setWidget(contents);
  dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
  addDockWidget(area, dock);
  return dock;
}

void Workspace::add_panels() {
  const auto add_node = [this](const NodeChoice& type) {
    if (auto* canvas =
            shown_graph() != Handle::none ? dynamic_cast<TreeCanvas*>(graph_pane_->canvas()) : nullptr) {
      canvas->controller.add(type);
    } else {
      show_hint("Open a behaviour first, to add nodes to its tree.");
    }
  };
  inspector_ = new Inspector(*this);
  QDockWidget* project = add_dock("Project", new ProjectPanel(*this), Qt::LeftDockWidgetArea);
  outliner_dock_ = add_dock("Outliner", new Outliner(*this), Qt::LeftDockWidgetArea);
  nodes_dock_ = add_dock("Nodes", make_node_palette(*this, add_node), Qt::LeftDockWidgetArea);
  QDockWidget* inspector = add_dock("Inspector", inspector_, Qt::RightDockWidgetArea);
  keys_dock_ = add_dock("Blackboard", make_key_panel(*this), Qt::RightDockWidgetArea);
  problems_dock_ = add_dock("Problems", new ProblemsPanel(*this), Qt::BottomDockWidgetArea);
  QDockWidget* history = add_dock("History", new HistoryPanel(bench), Qt::LeftDockWidgetArea);
  QDockWidget* assets = add_dock("Assets", make_asset_panel(*this), Qt::BottomDockWidgetArea);
  QDockWidget* waves = add_dock("Waves", new WavePanel(*this), Qt::BottomDockWidgetArea);
  QDockWidget* timeline = add_dock("Timeline", make_timeline_panel(*this), Qt::BottomDockWidgetArea);
  QDockWidget* events = add_dock("Events", new EventLog(*this), Qt::BottomDockWidgetArea);

  QDockWidget* debugger = add_dock("Debugger", make_debug_panel(*this), Qt::BottomDockWidgetArea);
  QDockWidget* playtests = add_dock("Playtests", make_playtest_panel(*this), Qt::BottomDockWidgetArea);
  const std::vector bottom{
      problems_dock_,
      assets,
      waves,
      timeline,
      add_dock("Rewind", make_rewind_panel(*this), Qt::BottomDockWidgetArea),
      events,
      debugger,
      playtests,
      add_dock("Runs", scrolling(make_runs_panel(*this)), Qt::BottomDockWidgetArea),
      add_dock("Stealth", scrolling(make_stealth_panel(*this)), Qt::BottomDockWidgetArea)};
  for (QDockWidget* dock : bottom) {
    connect(dock, &QDockWidget::visibilityChanged, this, [this, dock](bool visible) {
      if (visible) bottom_in_front_ = dock;
    });
  }
  for (const std::vector<QDockWidget*>& tabs : {std::vector{outliner_dock_, nodes_dock_, history}, bottom}) {
    for (QDockWidget* dock : tabs) {
      if (dock != tabs.front()) tabifyDockWidget(tabs.front(), dock);
      dock->setTitleBarWidget(new QWidget);  // Its tab names it.
    }
    tabs.front()->raise();
  }
  add_dock("Why", make_why_panel(*this), Qt::BottomDockWidgetArea);
  add_dock("Profiler", make_profiler_panel(*this), Qt::RightDockWidgetArea);
  project->setMinimumWidth(230);
  resizeDocks({project, inspector}, {250, 300}, Qt::Horizontal);
  resizeDocks({project, outliner_dock_, problems_dock_, inspector, keys_dock_}, {400, 440, 190, 620, 240},
              Qt::Vertical);
}

void Workspace::show_panel(const QString& name) {
  auto* dock = findChild<QDockWidget*>(name, Qt::FindDirectChildrenOnly);
  dock->show();
  dock->raise();
}

void Workspace::show_tall_panel(const QString& name) {
  constexpr int room = 280;
  auto* dock = findChild<QDockWidget*>(name, Qt::FindDirectChildrenOnly);
  const bool was_closed = dock->isHidden();
  show_panel(name);
  if (was_closed && tabifiedDockWidgets(dock).empty())
    resizeDocks({dock}, {panes->width() * 9 / 20}, Qt::Horizontal);
  if (dock->height() < room || was_closed)
    resizeDocks({dock}, {std::max(room, problems_dock_->height())}, Qt::Vertical);
}

void Workspace::follow_selection() {
  refresh();
  const Handle object = bench.level() != nullptr ? bench.level()->session.selected_object() : Handle::none;
  const QString in_front = bottom_in_front_ != nullptr ? bottom_in_front_->objectName() : "";
  const bool shows_own_panel = in_front == "Waves" || in_front == "Timeline";
  const QString wanted = object == Handle::none                           ? ""
                         : bench.project.type_of(object) == &spawner_type ? "Waves"
                         : timed_object(bench.level()->session) == object ? "Timeline"
                                                                          : "";
  if (wanted.isEmpty()) {
    if (QDockWidget* earlier = std::exchange(behind_own_panel_, nullptr);
        earlier != nullptr && shows_own_panel)
      earlier->raise();
  } else if (in_front != wanted && !problems_dock_->widget()->hasFocus()) {
    if (!shows_own_panel) behind_own_panel_ = bottom_in_front_;
    show_panel(wanted);
  }
}

void Workspace::follow_debugger() {
  // Not at every step of Play.
  if (bench.level() == nullptr || bench.level()->play.state() != PlayState::playing) commands.refresh();
}

void Workspace::reset_layout() {
  restoreState(default_layout_);
  hide_occasional_panels();
}

void Workspace::hide_occasional_panels() {
  keys_dock_->setVisible(had_graph_);
  for (const char* name : {"Why", "Profiler"}) findChild<QDockWidget*>(name)->hide();
}

Handle Workspace::shown_graph() const {
  const GraphCanvas* canvas = graph_pane_ != nullptr ? graph_pane_->canvas() : nullptr;
  return canvas != nullptr && bench.project.elements().find(canvas->graph) != nullptr ? canvas->graph
                                                                                      : Handle::none;
}

void Workspace::follow_level() {
  level_subscriptions_.clear();
  if (OpenLevel* level = bench.level()) {
    level_subscriptions_ = {
        level->tools.tool_changed.subscribe([this, level] {
          if (!level->tools.tool_name().empty()) show_level();
          show_hint(level->tools.hint());
          refresh();
        }),
        level->play.state_changed.subscribe([this, level] {
          level->play.state() == PlayState::playing ? play_timer_.start(16) : play_timer_.stop();
          play_clock_.start();
          if (level->play.state() == PlayState::stopped) sounds_.forget();
          if (level->play.state() == PlayState::stopped && level->tools.tool_name().starts_with("provoke"))
            level->tools.use_gizmo(level->tools.gizmo());
          if (level->play.session() != nullptr && level->play.session()->world().state().step == 0 &&
              level->session.selected().empty())
            bench.debugger.watch_one_that_runs(shown_graph());
          if (level->play.state() == PlayState::starting && !commands["edit-waves"]->isEnabled() &&
              bottom_in_front_ == problems_dock_)
            show_panel("Rewind");
          refresh();
        }),
        level->play.sounded.subscribe([this](const std::string& file, float loudness) {
          if (view_options.plays_sounds) sounds_.play(bench.project.folder() / file, loudness);
        }),
        level->play.refused.subscribe([this] {
          if (bottom_in_front_ == nullptr || bottom_in_front_->objectName() != "Timeline" ||
              !commands["edit-timeline"]->isEnabled())
            show_panel("Problems");
          show_hint("Play cannot start until the errors under Problems are mended.");
        })};
    show_level();
  }
  restore_switches(commands);
  refresh();
}

void Workspace::follow_active_pane() {
  Pane* pane = panes->active();
  const std::vector<Pane*> all = panes->panes();
  const auto any_graph = std::ranges::find_if(
      all, [](const Pane* each) { return dynamic_cast<const GraphPane*>(each) != nullptr; });
  if (graph_pane_ == nullptr && any_graph != all.end()) graph_pane_ = static_cast<GraphPane*>(*any_graph);
  if (auto* graph = dynamic_cast<GraphPane*>(pane)) {
    graph_pane_ = graph;
    bench.debugger.watch_one_that_runs(shown_graph());
  }
  if (std::exchange(had_graph_, graph_pane_ != nullptr) != (graph_pane_ != nullptr))
    keys_dock_->setVisible(had_graph_);
  graph_shown();
  // Each gives way to the other, but not to a third panel that was chosen.
  const bool shows_tree = dynamic_cast<const TreePane*>(pane) != nullptr;
  if (!(shows_tree ? outliner_dock_ : nodes_dock_)->visibleRegion().isEmpty())
    (shows_tree ? nodes_dock_ : outliner_dock_)->raise();
  show_hint(pane != nullptr ? pane->hint() : "");
  refresh();
}

Pane* Workspace::make_pane(const Document& document) {
  if (!document.error && holds_objects(document.kind))
    return new LevelPane(*this, *bench.level(), view_options);
  if (!document.error && document.kind == DocumentKind::tree) return new TreePane(*this, document);
  if (!document.error && document.kind == DocumentKind::chart) return new ChartPane(*this, document);
  if (!document.error && document.kind == DocumentKind::animation)
    return new AnimationPane(*this, document, view_options);
  if (!document.error && document.kind == DocumentKind::table) return new TablePane(*this, document);
  if (!document.error && document.kind == DocumentKind::query) return new QueryPane(*this, document);
  if (!document.error && document.kind == DocumentKind::playtest) return new PlaytestPane(*this, document);
  return new UnreadablePane(*this, document);
}

void Workspace::open(const Document& document) {
  if (!document.error && document.kind == DocumentKind::project) {
    bench.selection.set({document.root()});
    return;
  }
  if (!document.error && holds_objects(document.kind)) bench.open_level(document);
  if (Pane* pane = panes->pane_of(document)) {
    panes->activate(*pane);
    return;
  }
  // A small graph goes beside the level, and a large one gets the whole width.
  constexpr std::size_t most_beside_level = 45;
  const auto is_drawn = [&](Handle part) {
    return is_node(bench.project, part) || is_state(bench.project.type_of(part)) ||
           bench.project.type_of(part) == &transition_type;
  };
  const bool is_large = is_behaviour(document.kind) && !document.error &&
                        static_cast<std::size_t>(std::ranges::count_if(
                            bench.project.elements().subtree(document.root()), is_drawn)) > most_beside_level;
  const PaneArea::Side side =
      (!is_behaviour(document.kind) && document.kind < DocumentKind::query && !document.error) ||
              holds_objects(document.kind) || is_large
          ? PaneArea::Side::first
          : PaneArea::Side::second;
  panes->add(make_pane(document), side, icon(root_type(document.kind).facts.icon));
}

void Workspace::open_tree(Handle tree) {
  const Document& file = bench.project.document_of(tree);
  open(file);
  static_cast<TreePane*>(panes->pane_of(file))->show_tree(tree);
  bench.selection.set({});
}

void Workspace::show_level() {
  if (bench.level() != nullptr) open(bench.level()->document);
}

void Workspace::replace_stale_panes() {
  for (Pane* pane : panes->panes()) {
    const Document& document = pane->document;
    if (pane->root == document.root() && !document.error) continue;
    panes->remove(*pane);
    if (document.error || (!holds_objects(document.kind) && document.kind != DocumentKind::project))
      open(document);
  }
  refresh();
}

void Workspace::reveal(Handle element) {
  if (bench.project.elements().find(element) == nullptr) return;
  const Document& document = bench.project.document_of(element);
  open(document);
  bench.selection.set({element});
  if (Pane* pane = panes->pane_of(document)) pane->reveal_selection();
}

void Workspace::import_model(const Path& file, Vec3 position) {
  show_level();
  (new ImportDialog(*this, bench, file, position))->open();
}

QWidget* Workspace::make_extras(Handle element) {
  auto* both = new QWidget;
  auto* column = tight<QVBoxLayout>(both);
  for (QWidget* extras : {make_inspector_extras(*this, element), make_behaviour_extras(*this, element)}) {
    if (extras != nullptr) column->addWidget(extras);
  }
  return both;
}

void Workspace::show_selection_menu(QPoint position) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  fill_selection_menu(*menu, commands);
  menu->popup(position);
}

void Workspace::focus_pane() {
  if (Pane* pane = panes->active()) pane->setFocus();
}

void Workspace::show_hint(std::string_view hint) {
  hint_->setText(qt(hint));
}

Inspector& Workspace::inspector() {
  inspector_->parentWidget()->show();
  return *inspector_;
}

void Workspace::commit_typing() {
  if (auto* edit = dynamic_cast<ValueEdit*>(QApplication::focusWidget())) edit->commit();
}

void Workspace::poll() {
  bench.poll();
  activity_->refresh();
  if (!bench.busy()) poll_timer_.stop();
}

void Workspace::refresh() {
  commands.refresh();
  titles_later_.request();
}

void Workspace::refresh_titles() {
  for (Pane* pane : panes->panes())
    panes->set_title(
        *pane, as_caption(pane->document.name()) + (bench.project.is_modified(pane->document) ? " •" : ""));
  const std::size_t problems = bench.problems().size();
  problems_dock_->setWindowTitle(problems == 0 ? "Problems" : qt(fmt::format("Problems ({})", problems)));
  window()->setWindowModified(bench.has_unsaved_edits());
}

}  // namespace skulk
