#include "editors/model/commands/analysis_commands.h"
#include "editors/model/tools/sneak_tool.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/window/menus.h"

namespace skulk {

namespace {

void add_why_commands(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  const auto can_ask = [menu] { return menu.level().why.can_ask(); };
  const auto selected = [&bench = workspace.bench] {
    const std::vector<Handle>& handles = bench.selection.handles();
    return handles.size() == 1 && is_behaviour(bench.project.document_of(handles[0]).kind) &&
                   Breakpoints::can_hold(bench.project, handles[0])
               ? handles[0]
               : Handle::none;
  };
  const auto answering = [&workspace](std::function<void()> ask) {
    return [&workspace, ask = std::move(ask)] {
      ask();
      workspace.show_tall_panel("Why");
    };
  };
  menu.add_for_level({.id = "why",
                      .text = "Why?",
                      .icon = icon("why", colours::hot),
                      .shortcut = "F3",
                      .help = "In Play: why is the watched agent doing what it does at this moment?",
                      .run = answering([menu] { menu.level().why.ask_why(); }),
                      .enabled = can_ask});
  menu.add_for_level(
      {.id = "why-not",
       .text = "Why not?",
       .icon = icon("why"),
       .shortcut = "Shift+F3",
       .help = "In Play: what keeps the watched agent from the selected node, state or transition?",
       .run = answering([menu, selected] { menu.level().why.ask_why_not(selected()); }),
       .enabled = [can_ask, selected] { return can_ask() && selected() != Handle::none; }});
  menu.add_for_level({.id = "why-unseen",
                      .text = "Why unseen?",
                      .icon = icon("eye"),
                      .shortcut = "Ctrl+F3",
                      .help = "In Play: why does the watched agent not see the player? With two agents "
                              "selected, the first the second.",
                      .run = answering([menu] { menu.level().why.ask_why_unseen(); }),
                      .enabled = can_ask});
}

void add_stealth_commands(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  const auto has_ends = [menu] { return menu.level().sneak.has_ends(); };
  const auto has_way = [menu] { return menu.level().sneak.way() != nullptr; };
  menu.add_for_level({.id = "exposure",
                      .text = "Exposure map",
                      .icon = icon("eye", colours::warning),
                      .shortcut = "Shift+X",
                      .help = "Colours the ground by the share of the patrol cycle for which it is seen.",
                      .run =
                          [menu, &workspace] {
                            menu.level().exposure.show(!menu.level().exposure.is_shown());
                            if (menu.level().exposure.is_shown()) workspace.show_panel("Stealth");
                          },
                      .checked = [menu] { return menu.level().exposure.is_shown(); }});
  menu.add_for_level(
      {.id = "sneak",
       .text = "Can it be sneaked?",
       .icon = icon("foot", colours::success),
       .shortcut = "Ctrl+Shift+X",
       .help =
           "Click two spots, to search for a way between them that nobody notices. The level needs a player.",
       .run =
           [menu, &workspace] {
             menu.level().tools.use("sneak",
                                    std::make_unique<SneakTool>(menu.level().session, menu.level().sneak));
             workspace.show_panel("Stealth");
           },
       .enabled = [menu] { return menu.level().play.has_player(); },
       .checked = [menu] { return menu.level().tools.tool_name() == "sneak"; }});
  const MenuBuilder way = menu.submenu("Sneak route");
  way.add_for_level({.id = "sneak-again",
                     .text = "Search again",
                     .icon = icon("repeat"),
                     .help = "Between the same two spots.",
                     .run = [menu] { menu.level().sneak.search_again(); },
                     .enabled = has_ends})
      ->setIconText("Again");
  way.add_for_level({.id = "watch-sneak",
                     .text = "Watch it",
                     .icon = icon("play"),
                     .help = "Plays the way that was found.",
                     .run = [menu] { menu.level().play.play_inputs(menu.level().sneak.way()->inputs); },
                     .enabled = has_way});
  way.add_for_level({.id = "save-sneak",
                     .text = "Save as a playtest…",
                     .icon = icon("playtest"),
                     .run = [&workspace] { ask_for_playtest(workspace, "sneak", playtest_from_sneak); },
                     .enabled = has_way});
  way.add_for_level({.id = "clear-sneak",
                     .text = "Clear",
                     .icon = icon("close"),
                     .help = "Takes the way off the level, or cancels the search.",
                     .run = [menu] { menu.level().sneak.clear(); },
                     .enabled = has_ends});
}

}  // namespace

void add_ask_menu(MenuBuilder menu) {
  add_why_commands(menu);
  menu.menu.addSeparator();
  menu.add({.id = "many-runs",
            .text = "Many runs…",
            .icon = icon("dice"),
            .help = "Runs a playtest on many seeds: win rate, plots, heat maps, and what never ran.",
            .run = [&workspace = menu.workspace] { workspace.show_tall_panel("Runs"); }});
  menu.add(
      {.id = "tune-to",
       .text = "Tune to…",
       .icon = icon("slider"),
       .help =
           "Balances the game: searches for the values that give a win rate or a duration, as a bot plays.",
       .run = [&workspace = menu.workspace] { workspace.show_tall_panel("Runs"); }});
  menu.add({.id = "profile",
            .text = "Profiler",
            .icon = icon("clock"),
            .shortcut = "Ctrl+Alt+P",
            .help = "Opens the profiler: a step's time by system, archetype and node.",
            .run = [&workspace = menu.workspace] { workspace.show_panel("Profiler"); }});
  menu.menu.addSeparator();
  add_stealth_commands(menu);
}

}  // namespace skulk
