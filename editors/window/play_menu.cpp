#include "editors/common/theme.h"
#include "editors/window/menus.h"

namespace skulk {

void add_play_menu(MenuBuilder menu) {
  const auto state = [menu] { return menu.level().play.state(); };
  const auto started = [state] { return state() != PlayState::stopped; };
  menu.add_for_level(
      {.id = "play",
       .text = "Play",
       .icon = icon("play", colours::success),
       .shortcut = "F5",
       .help = "Runs the level. Your files stay as they are.",
       .run =
           [menu] {
             Workspace::commit_typing();
             menu.level().tools.confirm();
             menu.level().play.play();
           },
       .checked = [state] { return state() == PlayState::playing || state() == PlayState::starting; }});
  menu.add_for_level({.id = "pause",
                      .text = "Pause",
                      .icon = icon("pause"),
                      .shortcut = "F6",
                      .run =
                          [menu, state] {
                            state() == PlayState::paused ? menu.level().play.play()
                                                         : menu.level().play.pause();
                          },
                      .enabled = started,
                      .checked = [state] { return state() == PlayState::paused; }});
  menu.add_for_level({.id = "step",
                      .text = "Step",
                      .icon = icon("step"),
                      .shortcut = "F10",
                      .help = "Advances by a sixtieth of a second.",
                      .run = [menu] { menu.level().play.step(); }});
  menu.add_for_level({.id = "stop",
                      .text = "Stop",
                      .icon = icon("stop", colours::error),
                      .shortcut = "Shift+F5",
                      .run = [menu] { menu.level().play.stop(); },
                      .enabled = started});
}

}  // namespace skulk
