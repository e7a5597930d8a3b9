#include <QDockWidget>

#include "editors/common/theme.h"
#include "editors/window/menus.h"

namespace skulk {

namespace {

void add_quality_commands(MenuBuilder menu) {
  const auto add = [&](Quality quality, const char* id, const char* text) {
    menu.add_for_level(
        {.id = id,
         .text = text,
         .run =
             [menu, quality] {
               menu.workspace.view_options.quality = quality;
               menu.level().session.view_changed();
             },
         .checked = [menu, quality] { return menu.workspace.view_options.quality == quality; }});
  };
  add(Quality::automatic, "quality-automatic", "Automatic");
  add(Quality::fast, "quality-fast", "Fast");
  add(Quality::best, "quality-best", "Shadows and smooth edges");
}

void add_tab_commands(MenuBuilder menu) {
  PaneArea& panes = *menu.workspace.panes;
  const auto has_tab = [&panes] { return panes.active() != nullptr; };
  menu.add({.id = "move-tab",
            .text = "Move tab to the other side",
            .icon = icon("split"),
            .shortcut = "Ctrl+\\",
            .run = [&panes] { panes.move_to_other_side(*panes.active()); },
            .enabled = has_tab});
  menu.add({.id = "stack-tabs",
            .text = "Split top and bottom",
            .run =
                [&panes] {
                  panes.setOrientation(panes.orientation() == Qt::Vertical ? Qt::Horizontal : Qt::Vertical);
                },
            .checked = [&panes] { return panes.orientation() == Qt::Vertical; }});
  menu.add({.id = "close-tab",
            .text = "Close tab",
            .shortcut = "Ctrl+W",
            .help = "Its unsaved edits stay in the project.",
            .run = [&panes] { panes.remove(*panes.active()); },
            .enabled = has_tab});
}

}  // namespace

void add_view_menu(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  menu.add({.id = "frame",
            .text = "Frame selection",
            .icon = icon("frame"),
            .shortcut = "F",
            .help = "With nothing selected, it shows everything.",
            .run = [&workspace] { workspace.panes->active()->frame(); },
            .enabled = [&workspace] { return workspace.panes->active() != nullptr; }});
  menu.add_for_level({.id = "show-navmesh",
                      .text = "Show navmesh",
                      .icon = icon("navmesh"),
                      .shortcut = "N",
                      .run =
                          [menu] {
                            menu.workspace.view_options.shows_navmesh ^= true;
                            menu.level().session.view_changed();
                          },
                      .checked = [&workspace] { return workspace.view_options.shows_navmesh; }});
  add_quality_commands(menu.submenu("Quality"));
  menu.menu.addSeparator();
  add_tab_commands(menu);
  menu.menu.addSeparator();
  const MenuBuilder panels = menu.submenu("Panels");
  for (QDockWidget* dock : workspace.docks()) {
    panels.add({.id = "panel-" + dock->objectName(),
                .text = dock->objectName(),
                .run = [dock] { dock->toggleViewAction()->trigger(); },
                .checked = [dock] { return !dock->isHidden(); }});
  }
  QObject::connect(&panels.menu, &QMenu::aboutToShow, &workspace,
                   [&workspace] { workspace.commands.refresh(); });
  menu.add({.id = "reset-layout", .text = "Reset layout", .run = [&workspace] { workspace.reset_layout(); }});
}

}  // namespace skulk
