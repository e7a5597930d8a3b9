#include "core/assets/lookup.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/playtest/playtest_pane.h"
#include "editors/qt/window/menus.h"

namespace skulk {

void add_playtest_commands(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  Workbench& bench = workspace.bench;
  // The one in front, even while the level beside it has the keyboard.
  const auto shown = [&workspace]() -> const Document* {
    for (const Pane* pane : workspace.panes->panes()) {
      if (dynamic_cast<const PlaytestPane*>(pane) != nullptr && pane->isVisible()) return &pane->document;
    }
    return nullptr;
  };
  const auto has_one = [shown] { return shown() != nullptr; };
  const auto start = [&workspace, shown](void (PlayControl::*how)(Handle)) {
    Workspace::commit_typing();
    const Project& project = workspace.bench.project;
    const Handle playtest = shown()->root();
    const Document* level = project.document(level_path(playtest_level(project, playtest)));
    if (level == nullptr || level->error)
      return tell(workspace, "The playtest cannot start", "Its level is missing or cannot be read.");
    workspace.open(*level);
    (workspace.bench.level()->play.*how)(playtest);
  };

  menu.add({.id = "run-playtests",
            .text = "Run all playtests",
            .icon = icon("playtest", colours::success),
            .shortcut = "Ctrl+Shift+F5",
            .help = "In the background, as skulk test does.",
            .run = [&workspace, &bench] {
              std::vector<const Document*> all;
              for (const Document& document : bench.project.documents()) {
                if (document.kind == DocumentKind::playtest) all.push_back(&document);
              }
              Workspace::commit_typing();
              bench.run_playtests(all);
              workspace.show_panel("Playtests");
            }});
  menu.add({.id = "cancel-playtests",
            .text = "Cancel",
            .icon = icon("stop"),
            .run = [&bench] { bench.playtests.cancel(); },
            .enabled = [&bench] { return bench.playtests.is_busy(); }});
  menu.add({.id = "run-playtest",
            .text = "Run",
            .icon = icon("playtest", colours::success),
            .help = "Runs this playtest in the background.",
            .run =
                [&bench, shown] {
                  Workspace::commit_typing();
                  bench.run_playtests(std::array{shown()});
                },
            .enabled = has_one});
  menu.add({.id = "watch-playtest",
            .text = "Watch",
            .icon = icon("play"),
            .help = "Plays it in the viewport, and pauses where it fails.",
            .run = [start] { start(&PlayControl::watch_playtest); },
            .enabled = has_one});
  menu.add({.id = "record-playtest",
            .text = "Record",
            .icon = icon("breakpoint", colours::error),
            .help = "Play and provoke. At Stop, what you did replaces its inputs.",
            .run = [start] { start(&PlayControl::record_into); },
            .enabled = has_one});
}

}  // namespace skulk
