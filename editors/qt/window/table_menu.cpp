#include "core/assets/project_types.h"
#include "editors/model/commands/project_commands.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/inspector.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/table/table_pane.h"
#include "editors/qt/window/menus.h"

namespace skulk {

void add_table_menu(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  Workbench& bench = workspace.bench;
  const auto pane = [&workspace] { return dynamic_cast<TablePane*>(workspace.panes->active()); };
  const auto has_cells = [pane] { return pane() != nullptr && pane()->has_own_selection(); };
  const auto add_to = [&workspace](const TableType& table, Handle parent = Handle::none) {
    const auto row = add_row(workspace.bench, table, parent);
    row ? workspace.inspector().begin_renaming() : tell(workspace, "The row cannot be added", row.error());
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
            .run = [add_to] { add_to(archetype_table_type); }});
  menu.add({.id = "derive-archetype",
            .text = "New archetype from this",
            .help = "Adds one that inherits all that it does not set.",
            .run = [add_to, &bench] { add_to(archetype_table_type, bench.selection.handles()[0]); },
            .enabled =
                [&bench] {
                  return bench.selection.handles().size() == 1 &&
                         bench.project.type_of(bench.selection.handles()[0]) == &archetype_type;
                }});
  menu.menu.addSeparator();
  for (const TableType* table : std::span(table_types).subspan(1)) {
    menu.add({.id = "open-table-" + qt(table->of),
              .text = "Open table of " + qt(lower_case(table->label())),
              .icon = icon(table->row.facts.icon, table->row.facts.colour),
              .help = qt(table->row.facts.help),
              .run =
                  [&workspace, table] {
                    const auto document = table_document(workspace.bench, *table);
                    document ? workspace.open(**document)
                             : tell(workspace, "The table cannot be made", document.error());
                  },
              .enabled = [&bench] { return !bench.is_loose(); }});
  }
  menu.add({.id = "new-row",
            .text = "New row",
            .icon = icon("add"),
            .run = [add_to, pane,
                    &bench] { add_to(static_cast<const TableType&>(*bench.project.type_of(pane()->root))); },
            .enabled = [pane] { return pane() != nullptr; }});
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
