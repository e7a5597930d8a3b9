#include "editors/common/dialogs.h"
#include "editors/common/qt_values.h"
#include "editors/common/theme.h"
#include "editors/window/menus.h"
#include "editors/workbench/selection_commands.h"

namespace skulk {

namespace {

void add_undo_commands(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  History& history = workspace.bench.history;
  QAction* undo =
      menu.add({.id = "undo",
                .text = "Undo",
                .icon = icon("undo"),
                .shortcut = "Ctrl+Z",
                .run =
                    [&workspace, &history] {
                      if (Pane* pane = workspace.panes->active(); pane != nullptr && pane->step_back())
                        return;
                      if (history.position() > 0)
                        workspace.show_hint("Undone: " + history.steps()[history.position() - 1].label);
                      history.undo();
                    },
                .enabled =
                    [&bench = workspace.bench] {
                      return bench.history.position() > 0 ||
                             (bench.level() != nullptr && !bench.level()->tools.tool_name().empty());
                    }});
  QAction* redo = menu.add({.id = "redo",
                            .text = "Redo",
                            .icon = icon("redo"),
                            .shortcut = "Ctrl+Shift+Z; Ctrl+Y",
                            .run = [&history] { history.redo(); },
                            .enabled = [&history] { return history.position() < history.steps().size(); }});
  QObject::connect(&menu.menu, &QMenu::aboutToShow, &workspace, [&history, undo, redo] {
    const auto label = [&](std::size_t step) {
      return step < history.steps().size() ? ' ' + as_caption(lower_case(history.steps()[step].label))
                                           : QString();
    };
    undo->setText("Undo" + label(history.position() - 1));
    redo->setText("Redo" + label(history.position()));
  });
}

}  // namespace

void add_edit_menu(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  Workbench& bench = workspace.bench;
  const auto can_edit = [&bench] { return !editable_selection(bench).empty(); };
  add_undo_commands(menu);
  menu.menu.addSeparator();
  menu.add({.id = "duplicate",
            .text = "Duplicate",
            .icon = icon("duplicate"),
            .shortcut = "Ctrl+D",
            .run = [&bench] { duplicate_selection(bench); },
            .enabled = can_edit});
  menu.add({.id = "delete",
            .text = "Delete",
            .icon = icon("delete"),
            .shortcut = "Del",
            .run = [&bench] { delete_selection(bench); },
            .enabled = can_edit});
  menu.add({.id = "rename",
            .text = "Rename",
            .shortcut = "F2",
            .help = "References follow the new name.",
            .run = [&workspace] { workspace.begin_renaming(); },
            .enabled = [&bench] { return bench.selection.handles().size() == 1; }});
  menu.add({.id = "select-all",
            .text = "Select all",
            .shortcut = "Ctrl+A",
            .run = [&workspace] { workspace.panes->active()->select_all(); },
            .enabled = [&workspace] { return workspace.panes->active() != nullptr; }});
  menu.menu.addSeparator();
  menu.add({.id = "new-archetype",
            .text = "New archetype",
            .icon = icon("archetype"),
            .help = "Adds a kind of agent to the archetype table.",
            .run = [&workspace] {
              if (const auto row = workspace.bench.add_archetype()) {
                workspace.begin_renaming();
              } else {
                tell(workspace, "The archetype cannot be added", row.error());
              }
            }});
}

void fill_selection_menu(QMenu& menu, const Commands& commands) {
  for (const char* id : {"add-node", "open-tree", "frame", "", "move-earlier", "move-later", "", "rename",
                         "duplicate", "delete"}) {
    if (*id == 0) {
      menu.addSeparator();
    } else if (commands[id]->isEnabled()) {
      menu.addAction(commands[id]);
    }
  }
}

}  // namespace skulk
