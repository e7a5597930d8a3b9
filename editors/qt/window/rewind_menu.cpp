#include <QClipboard>

#include "editors/analysis/recording/recording_file.h"
#include "editors/model/commands/analysis_commands.h"
#include "editors/qt/common/background.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/window/menus.h"

namespace skulk {

namespace {

void open_recording_file(Workspace& workspace, const Path& file) {
  run_in_background(
      workspace, "Reading the recording…",
      [file](Progress& progress) { return RecordingFile::read(file, &progress); },
      [&workspace](const Result<RecordingFile>& read) {
        const Result<> opened = read ? open_recording(workspace.bench, *read) : tl::unexpected(read.error());
        opened ? workspace.show_panel("Rewind")
               : tell(workspace, "The recording cannot be opened", opened.error());
      });
}

void add_seeking_commands(MenuBuilder menu) {
  const auto add = [&](Command command, Step (*target)(Step now)) {
    command.run = [menu, target] {
      menu.level().play.seek(target(menu.level().play.session()->now()));
      menu.workspace.show_panel("Rewind");
    };
    command.enabled = [menu] { return menu.level().play.session() != nullptr; };
    menu.add_for_level(std::move(command));
  };
  add({.id = "step-back",
       .text = "Step back",
       .icon = icon("step-back"),
       .shortcut = "Shift+F10",
       .help = "Goes back by a sixtieth of a second."},
      [](Step now) { return now - std::min<Step>(now, 1); });
  add({.id = "rewind-second", .text = "Back a second", .icon = icon("rewind"), .shortcut = "Ctrl+F10"},
      [](Step now) { return now - std::min(now, steps_per_second); });
  add({.id = "rewind-start", .text = "To the start", .icon = icon("to-start")},
      [](Step /*now*/) { return Step{0}; });
  add({.id = "rewind-end", .text = "To the end", .icon = icon("to-end")}, [](Step /*now*/) { return never; });
  for (const auto& [id, text, keys, way] :
       {std::tuple{"slower", "Slower", "Ctrl+[", -1}, {"faster", "Faster", "Ctrl+]", 1}}) {
    menu.add_for_level({.id = id,
                        .text = text,
                        .shortcut = keys,
                        .help = "Slow motion and fast forward. The steps stay the same.",
                        .run = [menu, way = way] {
                          const auto place = std::ranges::find(play_speeds, menu.level().play.speed()) -
                                             play_speeds.begin() + way;
                          if (place >= 0 && place < std::ssize(play_speeds))
                            menu.level().play.set_speed(play_speeds.at(static_cast<std::size_t>(place)));
                        }});
  }
}

}  // namespace

void ask_for_playtest(Workspace& workspace, const QString& suggestion,
                      Result<const Document*> (*make)(Workbench&, std::string_view)) {
  ask_for_name(workspace, "New playtest", "Create", suggestion, [&workspace, make](const std::string& name) {
    return make(workspace.bench, name).map([&](const Document* playtest) { workspace.open(*playtest); });
  });
}

void add_rewind_commands(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  const auto has_run = [menu] { return menu.level().play.session() != nullptr; };
  add_seeking_commands(menu);
  menu.menu.addSeparator();
  menu.add_for_level(
      {.id = "save-recording",
       .text = "Save the recording…",
       .icon = icon("save"),
       .help = "Anybody who has the project can open it, in this version of Skulk or a later one.",
       .run =
           [menu, &workspace] {
             menu.level().play.pause();
             const Path suggestion = workspace.bench.project.folder() /
                                     (menu.level().document.name() + std::string(recording_extension));
             choose_new_file(workspace, "Save the recording", qt(suggestion.string()),
                             [&workspace](const Path& file) {
                               if (const Result<> saved = save_recording(workspace.bench, file); !saved)
                                 tell(workspace, "The recording was not saved", saved.error());
                             });
           },
       .enabled = has_run});
  menu.add({.id = "open-recording", .text = "Open a recording…", .icon = icon("open"), .run = [&workspace] {
              choose_file(workspace, "Open a recording",
                          qt(fmt::format("Recordings (*{})", recording_extension)),
                          [&workspace](const Path& file) { open_recording_file(workspace, file); });
            }});
  menu.add_for_level({.id = "copy-hash",
                      .text = "Copy the state hash",
                      .icon = icon("copy"),
                      .help = "To compare this moment with skulk play, or with skulk_hash in a game.",
                      .run =
                          [menu, &workspace] {
                            const World& world = menu.level().play.session()->world();
                            const std::string hash = fmt::format("{:016x}", world.hash());
                            QApplication::clipboard()->setText(qt(hash));
                            workspace.show_hint(fmt::format("Copied {}, the hash after {}.", hash,
                                                            counted(world.state().step, "step")));
                          },
                      .enabled = has_run});
  menu.add_for_level({.id = "run-to-playtest",
                      .text = "Make a playtest of the run…",
                      .icon = icon("playtest"),
                      .help = "With the inputs up to this moment. What the debugger did is left out.",
                      .run =
                          [menu, &workspace] {
                            menu.level().play.pause();
                            ask_for_playtest(workspace, "run", playtest_from_run);
                          },
                      .enabled = has_run});
  menu.add_for_level(
      {.id = "clear-ghosts",
       .text = "Clear the ghost trails",
       .icon = icon("onion"),
       .help = "They show how it went before the last change.",
       .run =
           [menu] {
             menu.level().play.session()->forget_ghosts();
             menu.level().session.view_changed();
           },
       .enabled = [menu, has_run] { return has_run() && !menu.level().play.session()->ghosts().empty(); }});
}

}  // namespace skulk
