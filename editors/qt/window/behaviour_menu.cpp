#include "editors/compiler/project/node_text.h"
#include "editors/model/properties/key_edits.h"
#include "editors/qt/chart/chart_canvas.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/tree/tree_canvas.h"
#include "editors/qt/window/menus.h"

namespace skulk {

namespace {

void search_behaviours(Workspace& workspace) {
  const Project& project = workspace.bench.project;
  std::vector<SearchChoice> choices;
  for (const Document& file : project.documents()) {
    for (const Handle element : file.error || !is_behaviour(file.kind)
                                    ? std::vector<Handle>()
                                    : project.elements().subtree(file.root())) {
      const TypeDecl* type = project.type_of(element);
      const bool is_a_node = is_node(project, element);
      if (element == file.root() ||
          (!is_a_node && (type == nullptr || graph_of(project, element) == Handle::none ||
                          project[element].attributes.empty())))
        continue;
      std::string written = project[element].tag;
      for (const Attribute& attribute : project[element].attributes)
        written += fmt::format(" {}=\"{}\"", attribute.name, trim(attribute.value));
      choices.push_back(
          {icon(type != nullptr ? type->facts.icon : "unknown"),
           qt(is_a_node ? node_caption(project, element) : describe(project, element)),
           qt(fmt::format("{}:{}", Path(file.path).filename().string(), project.line_of(element))),
           qt(written), [&workspace, element] { workspace.reveal(element); }});
    }
  }
  show_wide_search_popup(workspace, "Search every tree and chart", std::move(choices));
}

void add_stepping_commands(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  const Project& project = workspace.bench.project;
  const auto inner = [menu, &project] {
    return menu.selected_part() == Handle::none ? Handle::none : tree_run_by(project, menu.selected_part());
  };
  const auto callers = std::make_shared<std::vector<Handle>>();
  menu.add({.id = "step-in",
            .text = "Open its tree",
            .icon = icon("tree"),
            .help = "Steps into the selected subtree or state. Enter and a double click do too.",
            .run =
                [menu, inner, callers] {
                  callers->push_back(menu.selected_part());
                  menu.workspace.open_tree(inner());
                },
            .enabled = [inner] { return inner() != Handle::none; }});
  menu.add({.id = "step-out",
            .text = "Back to the caller",
            .icon = icon("back"),
            .shortcut = "Alt+Left; Backspace",
            .run =
                [&workspace, callers] {
                  const Handle caller = callers->back();
                  callers->pop_back();
                  workspace.reveal(caller);
                },
            .enabled = [callers] { return !callers->empty(); }});
}

void add_order_commands(MenuBuilder menu) {
  const Project& project = menu.workspace.bench.project;
  const auto shift = [menu](int places) {
    if (auto* tree = menu.canvas<TreeCanvas>()) return tree->controller.shift_selected(places);
    menu.workspace.bench.history.apply("Change priority", [&](Transaction& edit) {
      shift_among_its_kind(edit, menu.selected_part(), places);
    });
  };
  const auto can_shift = [menu, &project] {
    const Handle part = menu.selected_part();
    return part != Handle::none && (is_node(project, part) || project.type_of(part) == &transition_type);
  };
  menu.add({.id = "move-earlier",
            .text = "Move earlier",
            .shortcut = "Ctrl+Left",
            .help = "A node among its siblings, or a transition by priority.",
            .run = [shift] { shift(-1); },
            .enabled = can_shift});
  menu.add({.id = "move-later",
            .text = "Move later",
            .shortcut = "Ctrl+Right",
            .run = [shift] { shift(1); },
            .enabled = can_shift});
}

void add_export_command(MenuBuilder menu, const QString& format) {
  menu.add({.id = "export-" + format,
            .text = "Export as " + format.toUpper() + "…",
            .icon = icon("export"),
            .run =
                [menu, format] {
                  GraphCanvas& canvas = *menu.canvas();
                  const Path suggestion =
                      menu.workspace.bench.project.folder() /
                      (menu.workspace.panes->active()->document.name() + '.' + format.toStdString());
                  choose_new_file(canvas, "Export the graph", qt(suggestion.string()),
                                  [&canvas](const Path& file) {
                                    if (const Result<> written = canvas.export_picture(file); !written)
                                      tell(canvas, "The graph was not exported", written.error());
                                  });
                },
            .enabled = [menu] { return menu.canvas() != nullptr; }});
}

}  // namespace

void add_behaviour_menu(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  Workbench& bench = workspace.bench;
  const auto selected_behaviour = [&bench] {
    return bench.selection.empty() ? nullptr : behaviour_of(bench.project, bench.selection.handles().back());
  };
  menu.add({.id = "open-tree",
            .text = "Open its behaviour",
            .icon = icon("tree"),
            .shortcut = "T",
            .help = "Shows the selected agent's chart or tree beside the level.",
            .run = [&workspace, selected_behaviour] { workspace.open(*selected_behaviour()); },
            .enabled = [selected_behaviour] { return selected_behaviour() != nullptr; }});
  add_stepping_commands(menu);
  menu.add({.id = "search-behaviours",
            .text = "Search trees and charts…",
            .icon = icon("search"),
            .shortcut = "Ctrl+F",
            .run = [&workspace] { search_behaviours(workspace); }});
  menu.menu.addSeparator();
  menu.add({.id = "add-node",
            .text = "Add…",
            .icon = icon("add"),
            .shortcut = "Space",
            .help = "A node or a state. Typing its name on the canvas does the same.",
            .run = [menu] { menu.canvas()->offer_additions({}); },
            .enabled = [menu] { return menu.canvas() != nullptr; }});
  menu.add({.id = "edit-properties",
            .text = "Edit its properties",
            .shortcut = "Ctrl+Return",
            .help = "Puts the cursor in the inspector.",
            .run = [&workspace] { workspace.inspector().begin_editing(); },
            .enabled = [menu] { return menu.selected_part() != Handle::none; }});
  add_order_commands(menu);
  menu.add({.id = "new-key",
            .text = "New key…",
            .icon = icon("add"),
            .shortcut = "Ctrl+K",
            .help = "Adds a blackboard key with a type and a default.",
            .run =
                [&workspace, &bench] {
                  ask_for_name(workspace, "New key", "Add", "",
                               [&bench, graph = workspace.shown_graph()](const std::string& name) {
                                 std::vector<KeyEntry> declared = keys_of(bench.brains(), graph);
                                 std::erase_if(declared, [](const KeyEntry& key) {
                                   return key.declaration == Handle::none;
                                 });
                                 return check_key_name(declared, name).map([&] {
                                   Handle key = Handle::none;
                                   bench.history.apply("Add key", [&](Transaction& edit) {
                                     key = declare_key(edit, graph, name);
                                   });
                                   bench.selection.set({key});
                                 });
                               });
                },
            .enabled = [&workspace] { return workspace.shown_graph() != Handle::none; }});
  add_tree_menu(menu.submenu("Tree"));
  add_chart_menu(menu.submenu("Chart"));
  menu.menu.addSeparator();
  add_export_command(menu, "svg");
  add_export_command(menu, "png");
}

}  // namespace skulk
