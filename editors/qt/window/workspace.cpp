#include "editors/qt/window/workspace.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenu>
#include <QSettings>
#include <QTimer>

#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/value_edit.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/graph/behaviour_extras.h"
#include "editors/qt/level/inspector_extras.h"
#include "editors/qt/window/main_toolbar.h"
#include "editors/qt/window/menus.h"
#include "editors/qt/window/preferences.h"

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
  statusBar()->setSizeGripEnabled(false);
  statusBar()->setContentsMargins(6, 0, 6, 0);
  statusBar()->addWidget(hint_, 1);
  statusBar()->addPermanentWidget(attachment_);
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

  fit_timer_.setSingleShot(true);
  fit_timer_.callOnTimeout([this] { fit_bottom_docks(); });
  fit_timer_.start();
  poll_timer_.callOnTimeout([this] { poll(); });
  model_timer_.callOnTimeout([&bench] { bench.reload_changed_models(); });
  model_timer_.start(1000);
  play_timer_.setTimerType(Qt::PreciseTimer);
  play_timer_.callOnTimeout(
      [this] { this->bench.level()->play.advance(static_cast<double>(play_clock_.restart()) / 1000); });
  subscriptions_ = {bench.became_busy.subscribe([this] {
                      if (!poll_timer_.isActive()) poll_timer_.start(15);
                    }),
                    bench.level_closing.subscribe([this](const Document& level) {
                      if (Pane* pane = panes->pane_of(level)) panes->remove(*pane);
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
                    bench.problems_changed.subscribe([this] { fit_timer_.start(); }),
                    graph_shown.subscribe([this] { refresh(); }),
                    panes->active_changed.subscribe([this] { follow_active_pane(); })};
  follow_imports();
  follow_attachment();
  follow_level();
  restore_tabs();
  if (const Document* start = bench.project.document(level_path(start_level_name(bench.project)));
      start != nullptr && start->error)
    open(*start);
  poll_timer_.start(15);
}

Workspace::~Workspace() {
  QSettings().setValue(layout_setting, is_maximised() ? layout_before_maximising_ : saveState());
  store_tabs();
  subscriptions_.clear();
  level_subscriptions_.clear();
  // The panes use this object's members, which go before its children would.
  for (Pane* pane : panes->panes()) delete pane;
}

void Workspace::follow_attachment() {
  GameAttachment& attachment = bench.attachment;
  attachment_->setObjectName("attachment");
  attachment_->setStyleSheet("color: #52c981");
  attachment_->hide();
  attachment_timer_.setTimerType(Qt::PreciseTimer);
  attachment_timer_.callOnTimeout([&attachment] { attachment.poll(); });
  subscriptions_.insert(subscriptions_.end(),
                        {attachment.changed.subscribe([this, &attachment] {
                           attachment.is_active() ? attachment_timer_.start(16) : attachment_timer_.stop();
                           attachment_->setText(attachment_->fontMetrics().elidedText(
                               qt("● " + attachment.status()), Qt::ElideRight, width() / 2));
                           attachment_->setVisible(attachment.is_active());
                           refresh();
                         }),
                         attachment.told.subscribe([this](const std::string& news) { show_hint(news); }),
                         attachment.failed.subscribe([this](const std::string& why) {
                           tell(*this, "The editor is not attached", why);
                         })});
}

void Workspace::follow_debugger() {
  // Not at every step of Play.
  if (bench.level() == nullptr || bench.level()->play.state() != PlayState::playing) commands.refresh();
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
              !is_maximised() && bottom_in_front_ == problems_dock_)
            show_panel("Rewind");
          refresh();
        }),
        level->play.reporter.sounded.subscribe([this](const std::string& file, float loudness) {
          // An attached game plays its own.
          if (view_options.plays_sounds && !bench.attachment.is_active())
            sounds_.play(bench.project.folder() / file, loudness);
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

void Workspace::commit_typing() {
  if (auto* edit = dynamic_cast<TypedField*>(QApplication::focusWidget())) edit->commit();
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
