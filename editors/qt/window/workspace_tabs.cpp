// The tabs in the middle: which editor a document gets, and on which side.

#include <QDockWidget>

#include "core/assets/tree_types.h"
#include "core/storage/storage.h"
#include "editors/qt/animation/animation_pane.h"
#include "editors/qt/chart/chart_canvas.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/level/level_pane.h"
#include "editors/qt/playtest/playtest_pane.h"
#include "editors/qt/query/query_pane.h"
#include "editors/qt/table/table_pane.h"
#include "editors/qt/tree/tree_pane.h"
#include "editors/qt/window/unreadable_pane.h"
#include "editors/qt/window/workspace.h"

namespace skulk {
namespace {

struct StoredTab {
  std::string path;
  std::uint8_t is_on_second_side = 0;
  SKULK_FIELDS(path, is_on_second_side)
};

struct StoredTabs {
  std::vector<StoredTab> tabs;
  std::string level;   ///< The path of the level that the tools work on.
  std::string active;  ///< The path of the tab that has the keyboard.
  SKULK_FIELDS(tabs, level, active)
};

Path tabs_file(const Project& project) {
  return project.folder() / local_folder / "views" / "tabs";
}

}  // namespace

std::string Workspace::tabs_as_bytes() const {
  StoredTabs stored;
  for (const Pane* pane : panes->panes())
    stored.tabs.push_back(
        {pane->document.path, static_cast<std::uint8_t>(panes->side_of(*pane) == PaneArea::Side::second)});
  if (bench.level() != nullptr) stored.level = bench.level()->document.path;
  if (panes->active() != nullptr) stored.active = panes->active()->document.path;
  return to_bytes(stored);
}

void Workspace::restore_tabs() {
  if (bench.is_loose()) return;
  const StoredTabs stored =
      read_file(tabs_file(bench.project)).and_then(from_bytes<StoredTabs>).value_or(StoredTabs());
  std::vector<const Pane*> restored;
  for (const StoredTab& tab : stored.tabs) {
    const Document* document = bench.project.document(tab.path);
    if (document != nullptr) open(*document);
    Pane* pane = document != nullptr ? panes->pane_of(*document) : nullptr;
    if (pane == nullptr) continue;
    restored.push_back(pane);
    if ((panes->side_of(*pane) == PaneArea::Side::second) != (tab.is_on_second_side != 0))
      panes->move_to_other_side(*pane);
  }
  if (!restored.empty()) {
    for (const std::string& path : {stored.level, stored.active}) {
      if (const Document* document = bench.project.document(path)) open(*document);
    }
    // The starting level, if it had been closed for another.
    for (const Document& document : bench.project.documents()) {
      Pane* pane = panes->pane_of(document);
      if (pane != nullptr && std::ranges::count(restored, pane) == 0 && document.path != stored.level &&
          bench.project.document(stored.level) != nullptr)
        panes->remove(*pane);
    }
  }
  tabs_as_opened_ = tabs_as_bytes();
}

void Workspace::store_tabs() const {
  const Path file = tabs_file(bench.project);
  const std::string tabs = tabs_as_bytes();
  std::error_code error;
  if (bench.is_loose() || tabs == tabs_as_opened_ || !exists(bench.project.folder(), error)) return;
  // A read-only project opens with its starting level each time.
  std::ignore = check_local_path(file).and_then([&] { return write_file(file, tabs); });
}

Handle Workspace::shown_graph() const {
  const GraphCanvas* canvas = graph_pane_ != nullptr ? graph_pane_->canvas() : nullptr;
  return canvas != nullptr && bench.project.elements().find(canvas->graph) != nullptr ? canvas->graph
                                                                                      : Handle::none;
}

void Workspace::follow_active_pane() {
  Pane* pane = panes->active();
  if (dynamic_cast<const LevelPane*>(pane) != nullptr && bench.level() != nullptr) {
    bench.open_level(pane->document);
    bench.close_levels([this](const Document& level) { return panes->pane_of(level) != nullptr; });
  }
  // A clip of another tab's animation must not be edited by mistake.
  if (const Handle first = bench.selection.empty() ? Handle::none : bench.selection.handles().front();
      pane != nullptr && bench.project.elements().find(first) != nullptr) {
    const Document& home = bench.project.document_of(first);
    if (home.kind == DocumentKind::animation && &home != &pane->document) bench.selection.set({});
  }
  const std::vector<Pane*> all = panes->panes();
  const auto any_graph = std::ranges::find_if(
      all, [](const Pane* each) { return dynamic_cast<const GraphPane*>(each) != nullptr; });
  if (graph_pane_ == nullptr && any_graph != all.end()) graph_pane_ = static_cast<GraphPane*>(*any_graph);
  if (auto* graph = dynamic_cast<GraphPane*>(pane)) {
    graph_pane_ = graph;
    bench.debugger.watch_one_that_runs(shown_graph());
  }
  if (std::exchange(had_graph_, graph_pane_ != nullptr) != (graph_pane_ != nullptr))
    keys_dock_->setVisible(had_graph_ && !is_maximised());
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

bool Workspace::is_working_in_level() const {
  const Pane* pane = panes->active();
  return pane == nullptr || dynamic_cast<const LevelPane*>(pane) != nullptr ||
         outliner_dock_->isAncestorOf(QApplication::focusWidget());
}

void Workspace::show_level() {
  if (bench.level() != nullptr) open(bench.level()->document);
}

void Workspace::replace_stale_panes() {
  for (Pane* pane : panes->panes()) {
    const Document& document = pane->document;
    const bool is_gone = bench.project.document(document.path) != &document;
    if (pane->root == document.root() && !document.error && !is_gone) continue;
    panes->remove(*pane);
    if (!is_gone &&
        (document.error || (!holds_objects(document.kind) && document.kind != DocumentKind::project)))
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

}  // namespace skulk
