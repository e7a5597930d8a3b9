#include "editors/model/tree/tree_edits.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/window/menus.h"

namespace skulk {

namespace {

void add_dry_run_commands(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  Debugger& debugger = workspace.bench.debugger;
  const auto is_dry = [&debugger] { return debugger.dry_run() != nullptr; };
  const auto answer = [&workspace](const Result<>& started) {
    started ? workspace.show_panel("Debugger") : tell(workspace, "The dry run cannot start", started.error());
  };
  menu.add({.id = "dry-run",
            .text = "Dry run",
            .icon = icon("dry-run"),
            .shortcut = "F7",
            .help = "Steps the shown tree or chart by hand, with stubs and no level.",
            .run =
                [&workspace, &debugger, is_dry, answer] {
                  Workspace::commit_typing();
                  is_dry() ? debugger.stop_dry_run()
                           : answer(debugger.start_dry_run(
                                 BrainRecipe::of_graph(workspace.bench.project, workspace.shown_graph())));
                },
            .enabled = [&workspace, is_dry] { return is_dry() || workspace.shown_graph() != Handle::none; },
            .checked = is_dry});
  menu.add({.id = "think",
            .text = "Next think",
            .icon = icon("step"),
            .shortcut = "F8",
            .help = "Runs until the watched agent has thought once more.",
            .run = [&debugger] { debugger.think_once(); },
            .enabled = [&debugger] { return debugger.session() != nullptr; }});
  menu.add({.id = "pass-second",
            .text = "One second",
            .icon = icon("clock"),
            .shortcut = "Shift+F8",
            .help = "Lets a second of the dry run pass, or less if it meets a breakpoint.",
            .run = [&debugger] { debugger.pass(1000); },
            .enabled = is_dry});
  menu.add({.id = "restart-dry-run",
            .text = "Restart",
            .icon = icon("repeat"),
            .shortcut = "Shift+F7",
            .help = "Starts the dry run again.",
            .run = [&debugger, answer] { answer(debugger.restart_dry_run()); },
            .enabled = is_dry});
}

}  // namespace

void add_debug_menu(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  const Project& project = workspace.bench.project;
  Debugger& debugger = workspace.bench.debugger;
  add_dry_run_commands(menu);
  menu.add(
      {.id = "follow-running",
       .text = "Follow the running node",
       .icon = icon("go-to"),
       .help = "In Play, a graph scrolls to keep the watched agent's running node or active state in view.",
       .run =
           [&debugger] {
             debugger.follows_running ^= true;
             debugger.changed();
           },
       .checked = [&debugger] { return debugger.follows_running; }});
  menu.add({.id = "send-event",
            .text = "Send an event…",
            .icon = icon("event"),
            .shortcut = "Ctrl+Shift+E",
            .run =
                [&workspace, &debugger] {
                  ask_for_name(workspace, "Send an event", "Send", "", [&debugger](const std::string& name) {
                    return debugger.session() != nullptr ? debugger.send_event(name) : Result<>();
                  });
                },
            .enabled =
                [&debugger] {
                  return debugger.session() != nullptr && debugger.brain().recipe.chart != Handle::none;
                }});
  menu.menu.addSeparator();
  const auto can_break = [menu, &project] {
    return menu.selected_part() != Handle::none && Breakpoints::can_hold(project, menu.selected_part());
  };
  menu.add({.id = "toggle-breakpoint",
            .text = "Breakpoint",
            .icon = icon("breakpoint", colours::error),
            .shortcut = "F9",
            .help = "Pauses when any agent starts this node, enters this state or takes this transition.",
            .run = [menu, &debugger] { debugger.breakpoints.toggle(menu.selected_part()); },
            .enabled = can_break});
  menu.add({.id = "breakpoint-condition",
            .text = "Breakpoint with a condition…",
            .shortcut = "Shift+F9",
            .help = "Such as: self == 'rex' && alarm > 2",
            .run =
                [menu, &workspace, &debugger] {
                  const Handle part = menu.selected_part();
                  const auto& all = debugger.breakpoints.all();
                  ask_for_name(
                      workspace, "Breakpoint", "Set", qt(all.contains(part) ? all.at(part) : ""),
                      [&debugger, part](const std::string& condition) {
                        return debugger.breakpoints.set_condition(part, condition);
                      },
                      "Only if");
                },
            .enabled = can_break});
  menu.menu.addSeparator();
  using Forcing = std::tuple<const char*, const char*, std::optional<Status>>;
  for (const auto& [id, text, result] : {Forcing{"force-success", "Force success", Status::success},
                                         Forcing{"force-failure", "Force failure", Status::failure},
                                         Forcing{"force-running", "Force running", Status::running},
                                         Forcing{"unforce", "Stop forcing", std::nullopt}}) {
    menu.add({.id = id,
              .text = text,
              .help = "For the watched agent, the selected node gives this result without running.",
              .run = [menu, &debugger, result = result] { debugger.force(menu.selected_part(), result); },
              .enabled =
                  [menu, &debugger, &project, result = result] {
                    const Handle node = menu.selected_part();
                    if (node == Handle::none || debugger.session() == nullptr || !is_node(project, node))
                      return false;
                    return result ? std::ranges::count(debugger.brain().parts, node) > 0
                                  : debugger.forced().contains(node);
                  }});
  }
}

}  // namespace skulk
