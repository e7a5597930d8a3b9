#include "core/assets/project_types.h"
#include "editors/common/dialogs.h"
#include "editors/common/inspector.h"
#include "editors/common/theme.h"
#include "editors/table/table_pane.h"
#include "editors/window/menus.h"
#include "editors/workbench/project_commands.h"

namespace skulk {

void add_table_menu(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  Workbench& bench = workspace.bench;
  const auto pane = [&workspace] { return dynamic_cast<TablePane*>(workspace.panes->active()); };
  const auto has_cells = [pane] { return pane() != nullptr && pane()->has_own_selection(); };
  const auto add_row = [&workspace](Handle parent) {
    const auto row = add_archetype(workspace.bench, parent);
    row ? workspace.inspector().begin_renaming()
        : tell(workspace, "The archetype cannot be added", row.error());
  };
  menu.add({.id = "open-table",
            .text = "Open archetype table",
            .icon = icon("table"),
            .shortcut = "Ctrl+Shift+T",
            .help = "Every archetype's values, side by side.",
            .run = [&workspace] { workspace.open(*workspace.bench.project.document(archetype_file)); },
            .enabled = [&bench] { return bench.project.document(archetype_file) != nullptr; }});
  menu.add({.id = "new-archetype",
            .text = "New archetype",
            .icon = icon("archetype"),
            .help = "Adds a kind of agent to the archetype table.",
            .run = [add_row] { add_row(Handle::none); }});
  menu.add({.id = "derive-archetype",
            .text = "New archetype from this",
            .help = "Adds one that inherits all that it does not set.",
            .run = [add_row, &bench] { add_row(bench.selection.handles()[0]); },
            .enabled =
                [&bench] {
                  return bench.selection.handles().size() == 1 &&
                         bench.project.type_of(bench.selection.handles()[0]) == &archetype_type;
                }});
  menu.menu.addSeparator();
  menu.add({.id = "add-column",
            .text = "Add column…",
            .icon = icon("add"),
            .help = "For a brain's key, or for notes of your own.",
            .run = [pane] { pane()->add_column(); },
            .enabled = [pane] { return pane() != nullptr; }});
  menu.add(
      {.id = "fill-down",
       .text = "Fill down",
       .icon = icon("fill"),
       .help = "Copies the top cells of the selection into those below. Ctrl+D in the table does it too.",
       .run = [pane] { pane()->fill_down(); },
       .enabled = has_cells});
  menu.add({.id = "pick-value",
            .text = "Choose value…",
            .shortcut = "Alt+Down",
            .help = "Lists the files, archetypes or extras that the cell can name.",
            .run = [pane] { pane()->pick(); },
            .enabled = has_cells});
}

}  // namespace skulk
