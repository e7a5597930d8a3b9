#include "editors/compiler/brains/tree_conversion.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/tree/tree_canvas.h"
#include "editors/qt/window/menus.h"

namespace skulk {

namespace {

void add_tree_file_commands(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  Workbench& bench = workspace.bench;
  const auto file = [&workspace]() -> const Document* {
    const Pane* pane = workspace.panes->active();
    return pane != nullptr && pane->document.kind == DocumentKind::tree && !pane->document.error
               ? &pane->document
               : nullptr;
  };
  menu.add({.id = "add-tree",
            .text = "New tree in this file…",
            .icon = icon("tree"),
            .run =
                [&workspace, &bench, file] {
                  ask_for_name(workspace, "New tree", "Add", "",
                               [&workspace, &bench, document = file()](const std::string& id) {
                                 Result<Handle> tree;
                                 bench.history.apply("Add tree", [&](Transaction& edit) {
                                   tree = add_tree(edit, *document, id);
                                 });
                                 return tree.map([&](Handle added) { workspace.open_tree(added); });
                               });
                },
            .enabled = [file] { return file() != nullptr; }});
  menu.add({.id = "make-main",
            .text = "Make this the tree that agents run",
            .run =
                [menu, &bench, file] {
                  bench.history.apply("Set main tree", [&](Transaction& edit) {
                    edit.set(file()->root(), tree_file_type.main_tree,
                             id_of(bench.project, menu.canvas()->graph));
                  });
                },
            .enabled =
                [menu, &bench, file] {
                  return menu.canvas<TreeCanvas>() != nullptr && file() != nullptr &&
                         main_tree(bench.project, file()->root()) != menu.canvas()->graph;
                }});
  menu.add({.id = "convert",
            .text = "Convert to version 4",
            .icon = icon("fix"),
            .help = "Rewrites what BehaviorTree.CPP 4 has renamed or reads differently.",
            .run =
                [&bench, file] {
                  bench.history.apply("Convert to version 4",
                                      [&](Transaction& edit) { convert_to_version_4(edit, *file()); });
                },
            .enabled = [&bench, file] { return file() != nullptr && is_version_3(bench.project, *file()); }});
}

}  // namespace

void add_tree_menu(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  const Project& project = workspace.bench.project;
  const auto canvas = [menu] { return menu.canvas<TreeCanvas>(); };
  const auto has_nodes = [canvas] {
    return canvas() != nullptr && canvas()->controller.selected_node() != Handle::none &&
           canvas()->controller.selected_node() != canvas()->graph;
  };
  const auto has_one = [menu, has_nodes] { return has_nodes() && menu.selected_part() != Handle::none; };
  menu.add({.id = "wrap",
            .text = "Wrap in…",
            .icon = icon("group"),
            .shortcut = "Ctrl+G",
            .run = [canvas] { canvas()->offer_wrappers(); },
            .enabled = has_nodes});
  menu.add({.id = "replace",
            .text = "Replace with…",
            .shortcut = "Ctrl+H",
            .help = "It keeps its children, and the ports that both types have.",
            .run = [canvas] { canvas()->offer_replacements(); },
            .enabled = has_one});
  menu.add({.id = "disable",
            .text = "Disable or enable",
            .icon = icon("hidden"),
            .shortcut = "Ctrl+/",
            .help = "A disabled branch is skipped.",
            .run = [canvas] { canvas()->controller.toggle_disabled(); },
            .enabled = has_nodes});
  menu.add({.id = "comment",
            .text = "Comment",
            .icon = icon("comment"),
            .shortcut = "Ctrl+M",
            .run = [&workspace] { workspace.inspector().begin_editing("_description"); },
            .enabled = has_one});
  menu.add({.id = "outdent",
            .text = "Move out of its parent",
            .shortcut = "Ctrl+Up",
            .run = [canvas] { canvas()->controller.outdent_selected(); },
            .enabled = has_one});
  menu.add({.id = "indent",
            .text = "Move into the node before it",
            .shortcut = "Ctrl+Down",
            .run = [canvas] { canvas()->controller.indent_selected(); },
            .enabled = has_one});
  menu.add({.id = "extract",
            .text = "Extract a subtree…",
            .icon = icon("tree"),
            .shortcut = "Ctrl+E",
            .help = "Moves the branch into a tree of its own, which others can call too.",
            .run =
                [canvas, &workspace] {
                  ask_for_name(workspace, "Extract a subtree", "Extract", "",
                               [&controller = canvas()->controller](const std::string& id) {
                                 return controller.extract_selected(id);
                               });
                },
            .enabled = has_one});
  menu.menu.addSeparator();
  menu.add({.id = "collapse",
            .text = "Collapse or expand",
            .shortcut = "-",
            .run = [menu, canvas] { canvas()->controller.toggle_collapsed(menu.selected_part()); },
            .enabled = [menu, has_one,
                        &project] { return has_one() && !project[menu.selected_part()].children.empty(); }});
  menu.add({.id = "expand-all",
            .text = "Expand all",
            .shortcut = "=; +",
            .run = [canvas] { canvas()->controller.show_at_most(Arity::many); },
            .enabled = [canvas] { return canvas() != nullptr; }});
  menu.add({.id = "turn-tree",
            .text = "Lay out the other way",
            .icon = icon("layout"),
            .shortcut = "Ctrl+Shift+L",
            .help = "From the top down, or from left to right.",
            .run = [canvas] { canvas()->turn(); },
            .enabled = [canvas] { return canvas() != nullptr; }});
  menu.menu.addSeparator();
  add_tree_file_commands(menu);
}

}  // namespace skulk
