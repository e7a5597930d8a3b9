#include "editors/common/theme.h"
#include "editors/tree/tree_pane.h"
#include "editors/window/menus.h"

namespace skulk {

void add_tree_menu(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  const auto pane = [&workspace] { return dynamic_cast<TreePane*>(workspace.panes->active()); };
  const auto has_node = [&workspace, pane] {
    return pane() != nullptr && !workspace.bench.selection.topmost_in(pane()->root).empty();
  };
  const auto selected_tree = [&bench = workspace.bench] {
    return bench.selection.empty() ? nullptr
                                   : tree_document_of(bench.project, bench.selection.handles().back());
  };

  menu.add({.id = "open-tree",
            .text = "Open the agent's tree",
            .icon = icon("tree"),
            .shortcut = "T",
            .help = "Shows the selected agent's behaviour beside the level.",
            .run = [&workspace, selected_tree] { workspace.open(*selected_tree()); },
            .enabled = [selected_tree] { return selected_tree() != nullptr; }});
  menu.menu.addSeparator();
  menu.add({.id = "add-node",
            .text = "Add node…",
            .icon = icon("add"),
            .shortcut = "Space",
            .help = "Under or after the selected node. A decorator wraps it.",
            .run = [pane] { pane()->canvas().offer_nodes(); },
            .enabled = [pane] { return pane() != nullptr; }});
  menu.add({.id = "move-earlier",
            .text = "Move node earlier",
            .shortcut = "Ctrl+Left",
            .run = [pane] { pane()->canvas().controller.shift_selected(-1); },
            .enabled = has_node});
  menu.add({.id = "move-later",
            .text = "Move node later",
            .shortcut = "Ctrl+Right",
            .run = [pane] { pane()->canvas().controller.shift_selected(1); },
            .enabled = has_node});
}

}  // namespace skulk
