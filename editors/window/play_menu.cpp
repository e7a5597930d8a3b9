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
  menu.menu.addSeparator();

  const auto selected = [menu] { return menu.level().session.selected_object(); };
  const auto spawner = [menu, selected] {
    return menu.level().play.session() != nullptr ? menu.level().play.session()->state_of_spawner(selected())
                                                  : nullptr;
  };
  menu.add_for_level({.id = "release-wave",
                      .text = "Release next wave",
                      .icon = icon("step"),
                      .help = "In Play, makes the selected spawner's next wave begin now.",
                      .run = [menu, selected] { menu.level().play.release_wave(selected()); },
                      .enabled = [spawner] { return spawner() != nullptr; }});
  menu.add_for_level(
      {.id = "remove-agents",
       .text = "Kill agents",
       .icon = icon("delete"),
       .help = "In Play, takes out the selected agent, or all that the selected spawner has made.",
       .run = [menu, selected] { menu.level().play.remove_agents_of(selected()); },
       .enabled =
           [menu, selected, spawner] {
             return spawner() != nullptr || (menu.level().play.session() != nullptr &&
                                             menu.level().play.session()->agent_of(selected()) != no_index);
           }});
}

}  // namespace skulk
