#include "editors/model/level/piloting.h"
#include "editors/qt/animation/animation_pane.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/film/film_dialog.h"
#include "editors/qt/level/level_pane.h"
#include "editors/qt/window/menus.h"

namespace skulk {

std::vector<std::unique_ptr<Footage>> footage_in(Workspace& workspace) {
  std::vector<std::unique_ptr<Footage>> all;
  if (auto* pane = dynamic_cast<AnimationPane*>(workspace.panes->active())) {
    all.push_back(footage_of(pane->session));
  } else if (workspace.bench.level() != nullptr) {
    all = footage_of(*workspace.bench.level(), workspace.view_options);
  }
  return all;
}

void add_review_commands(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  const auto is_piloting = [menu] {
    return menu.workspace.bench.level() != nullptr && menu.level().session.piloted != Handle::none;
  };
  menu.add_for_level({.id = "pilot-camera",
                      .text = "Pilot camera",
                      .icon = icon("fixed-camera"),
                      .shortcut = "Ctrl+Shift+C",
                      .help = "Looks through the selected fixed camera or rail. A fixed camera is locked to "
                              "the view, and goes where you fly.",
                      .run = [menu, is_piloting] { set_piloting(menu.level().session, !is_piloting()); },
                      .enabled = [menu] { return can_pilot(menu.level().session); },
                      .checked = is_piloting});
  menu.add_for_level(
      {.id = "key-rail",
       .text = "Key rail from view",
       .icon = icon("keyframe"),
       .shortcut = "Ctrl+Shift+R",
       .help = "Adds this view to the selected rail as a point and a keyframe, or begins a new rail.",
       .run = [menu] { key_rail_from_view(menu.level().session); },
       .enabled =
           [menu] { return !menu.level().session.camera.orthographic && !menu.level().session.is_in_game; }});
  const auto add_saving = [&](Command command, bool is_video) {
    command.icon = icon("export");
    command.enabled = [&workspace] {
      const Pane* pane = workspace.panes->active();
      return dynamic_cast<const AnimationPane*>(pane) != nullptr ||
             dynamic_cast<const LevelPane*>(pane) != nullptr;
    };
    command.run = [&workspace, is_video] {
      if (OpenLevel* level = workspace.bench.level();
          level != nullptr && level->play.state() == PlayState::playing)
        level->play.pause();
      show_film_dialog(workspace, workspace, *workspace.panes->active(), footage_in(workspace), is_video);
    };
    menu.add(std::move(command));
  };
  add_saving({.id = "save-picture",
              .text = "Save picture…",
              .help = "A clean screenshot or render, with no labels or gizmos."},
             false);
  add_saving({.id = "save-video",
              .text = "Save video…",
              .help = "Renders a sequence, a rail, a run or the animation preview as a movie, or playblast. "
                      "It needs ffmpeg."},
             true);
}

}  // namespace skulk
