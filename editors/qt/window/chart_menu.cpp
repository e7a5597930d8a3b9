#include "editors/qt/chart/chart_canvas.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/window/menus.h"

namespace skulk {

void add_chart_menu(MenuBuilder menu) {
  Workbench& bench = menu.workspace.bench;
  const auto canvas = [menu] { return menu.canvas<ChartCanvas>(); };
  const auto selected_type = [menu, canvas, &bench] {
    return canvas() == nullptr || menu.selected_part() == Handle::none
               ? nullptr
               : bench.project.type_of(menu.selected_part());
  };
  const auto is_boxed = [selected_type] {
    return selected_type() == &state_type || selected_type() == &parallel_type;
  };
  const auto has_states = [canvas] {
    return canvas() != nullptr && !canvas()->controller.selected_states().empty();
  };
  const auto edit_selected = [menu, &bench](const char* label, void (*change)(Transaction&, Handle)) {
    return [menu, &bench, label, change] {
      const Handle state = menu.selected_part();
      bench.history.apply(label, [&](Transaction& edit) { change(edit, state); });
      // Its type may have changed, and with it the inspector's fields.
      bench.selection.set({});
      bench.selection.set({state});
    };
  };
  menu.add({.id = "add-transition",
            .text = "Add a transition to…",
            .icon = icon("transition"),
            .shortcut = "Ctrl+T",
            .help = "Or drag from the state's outline.",
            .run = [canvas] { canvas()->offer_targets(); },
            .enabled = [is_boxed, selected_type] { return is_boxed() || selected_type() == &history_type; }});
  menu.add({.id = "next-transition",
            .text = "Select its next transition",
            .shortcut = "]",
            .run = [canvas] { canvas()->controller.select_next_transition(); },
            .enabled = [selected_type] { return selected_type() != nullptr; }});
  menu.add({.id = "choose-tree",
            .text = "Choose its tree…",
            .icon = icon("tree"),
            .help = "The tree runs while the state is active.",
            .run = [canvas] { canvas()->offer_trees(); },
            .enabled = is_boxed});
  menu.add({.id = "make-initial",
            .text = "Start in this state",
            .shortcut = "Ctrl+Home",
            .run = edit_selected("Set initial state", make_initial),
            .enabled = [menu, selected_type, &bench] {
              return is_state(selected_type()) &&
                     bench.project.type_of(bench.project[menu.selected_part()].parent) != &parallel_type;
            }});
  menu.add({.id = "toggle-parallel",
            .text = "Make parallel, or plain",
            .icon = icon("parallel"),
            .run = edit_selected("Change state", toggle_parallel),
            .enabled = is_boxed});
  menu.add({.id = "group-states",
            .text = "Put in a new state",
            .icon = icon("group"),
            .shortcut = "Ctrl+G",
            .run = [canvas] { canvas()->controller.wrap_selected(state_type); },
            .enabled = has_states});
  menu.menu.addSeparator();
  menu.add({.id = "tidy-chart",
            .text = "Tidy the layout",
            .icon = icon("layout"),
            .shortcut = "Ctrl+Shift+L",
            .help = "Places every state afresh.",
            .run =
                [canvas] {
                  ChartCanvas& chart = *canvas();
                  chart.controller.lay_out_afresh();
                  chart.frame();
                },
            .enabled = [canvas] { return canvas() != nullptr; }});
}

}  // namespace skulk
