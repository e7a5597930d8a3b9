#pragma once

#include <QMenu>

#include "editors/qt/film/footage.h"
#include "editors/qt/graph/graph_pane.h"
#include "editors/qt/window/workspace.h"

namespace skulk {

/// Adds commands to one menu of a workspace.
struct MenuBuilder {
  QAction* add(Command command) const { return commands.add(menu, std::move(command)); }
  /// Adds a command that is enabled only while a level is open, so its functions can use `level()`.
  QAction* add_for_level(Command command) const {
    command.enabled = [&bench = workspace.bench, enabled = std::move(command.enabled)] {
      return bench.level() != nullptr && (!enabled || enabled());
    };
    // Function keys and Ctrl work from any tab, as Play and Import should.
    if (!command.takes_keys)
      command.takes_keys = [&workspace = workspace](const QKeySequence& keys) {
        const bool is_function_key = keys[0].key() >= Qt::Key_F1 && keys[0].key() <= Qt::Key_F35;
        return is_function_key || keys[0].keyboardModifiers().testFlag(Qt::ControlModifier) ||
               workspace.is_working_in_level();
      };
    return add(std::move(command));
  }
  [[nodiscard]] MenuBuilder submenu(const QString& title) const {
    return {*menu.addMenu(title), commands, workspace};
  }
  [[nodiscard]] OpenLevel& level() const { return *workspace.bench.level(); }

  /// The active tab's canvas, or null if it has none of this type.
  template <class Canvas = GraphCanvas>
  [[nodiscard]] Canvas* canvas() const {
    const auto* pane = dynamic_cast<const GraphPane*>(workspace.panes->active());
    const bool has_one = pane != nullptr && pane->canvas() != nullptr &&
                         workspace.bench.project.elements().find(pane->canvas()->graph) != nullptr;
    return has_one ? dynamic_cast<Canvas*>(pane->canvas()) : nullptr;
  }
  /// The one selected element, if it lies in the active tab's tree or chart.
  [[nodiscard]] Handle selected_part() const {
    const std::vector<Handle>& selected = workspace.bench.selection.handles();
    return selected.size() == 1 && canvas() != nullptr &&
                   workspace.bench.project.elements().is_within(selected[0], canvas()->graph)
               ? selected[0]
               : Handle::none;
  }

  QMenu& menu;
  Commands& commands;
  Workspace& workspace;
};

void add_edit_menu(MenuBuilder menu);
void add_level_menu(MenuBuilder menu);
/// Rooms, cuts and terrain, in the Level menu.
void add_building_commands(MenuBuilder menu);
void add_arrange_menu(MenuBuilder menu);
void add_navmesh_menu(MenuBuilder menu);
void add_behaviour_menu(MenuBuilder menu);
void add_tree_menu(MenuBuilder menu);
void add_chart_menu(MenuBuilder menu);
void add_animation_menu(MenuBuilder menu);
void add_table_menu(MenuBuilder menu);
void add_debug_menu(MenuBuilder menu);
void add_play_menu(MenuBuilder menu);
void add_attach_commands(MenuBuilder menu);
void add_playtest_commands(MenuBuilder menu);
void add_rewind_commands(MenuBuilder menu);
void add_ask_menu(MenuBuilder menu);
/// Asks for a name, and opens the playtest that is made.
void ask_for_playtest(Workspace& workspace, const QString& suggestion,
                      Result<const Document*> (*make)(Workbench&, std::string_view));
/// What the viewport shows, in the View menu.
void add_visibility_commands(MenuBuilder menu);
/// Piloting cameras, and saving pictures and videos, in the View menu.
void add_review_commands(MenuBuilder menu);
/// What the active tab can show in a picture or a video. The likeliest is first.
std::vector<std::unique_ptr<Footage>> footage_in(Workspace& workspace);
void add_view_menu(MenuBuilder menu);
/// The commands that a right click offers, of those that are enabled.
void fill_selection_menu(QMenu& menu, const Commands& commands);

}  // namespace skulk
