#pragma once

#include <QMenu>

#include "editors/window/workspace.h"

namespace skulk {

/// Adds commands to one menu of a workspace.
struct MenuBuilder {
  QAction* add(Command command) const { return commands.add(menu, std::move(command)); }
  /// Enabled only while a level is open, so its functions can use `level()`.
  QAction* add_for_level(Command command) const {
    command.enabled = [&bench = workspace.bench, enabled = std::move(command.enabled)] {
      return bench.level() != nullptr && (!enabled || enabled());
    };
    return add(std::move(command));
  }
  [[nodiscard]] MenuBuilder submenu(const QString& title) const {
    return {*menu.addMenu(title), commands, workspace};
  }
  [[nodiscard]] OpenLevel& level() const { return *workspace.bench.level(); }

  QMenu& menu;
  Commands& commands;
  Workspace& workspace;
};

void add_edit_menu(MenuBuilder menu);
void add_level_menu(MenuBuilder menu);
void add_arrange_menu(MenuBuilder menu);
void add_navmesh_menu(MenuBuilder menu);
void add_tree_menu(MenuBuilder menu);
void add_play_menu(MenuBuilder menu);
void add_view_menu(MenuBuilder menu);
/// The commands that a right click offers, of those that are enabled.
void fill_selection_menu(QMenu& menu, const Commands& commands);

}  // namespace skulk
