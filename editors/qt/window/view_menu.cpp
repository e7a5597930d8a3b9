#include <QDockWidget>

#include "editors/qt/common/theme.h"
#include "editors/qt/window/menus.h"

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

void add_camera_commands(MenuBuilder menu) {
  int index = 0;
  for (const QString name : {"Perspective", "Top", "Front", "Side"}) {
    const auto view = static_cast<Camera::View>(index++);
    menu.add_for_level({.id = "view-" + name.toLower(),
                        .text = name + " view",
                        .shortcut = QString("Alt+%1").arg(index),
                        .run = [menu, view] {
                          menu.level().session.camera.take_view(view);
                          menu.level().session.view_changed();
                        }});
  }
}

void add_bookmark_commands(MenuBuilder menu) {
  menu.menu.setIcon(icon("bookmark"));
  const MenuBuilder saving = menu.submenu("Save this view");
  for (std::size_t slot = 0; slot < Bookmarks::slots; ++slot) {
    const QString number = QString::number(slot + 1);
    saving.add_for_level(
        {.id = "save-bookmark-" + number,
         .text = "As bookmark " + number,
         .shortcut = "Ctrl+" + number,
         .run = [menu, slot] {
           const Result<> saved = menu.level().bookmarks.save(slot, menu.level().session.camera);
           menu.workspace.show_hint(saved ? fmt::format("Saved. Press {} to come back here.", slot + 1)
                                          : "The bookmark lasts only until the level is closed: " +
                                                saved.error());
         }});
    menu.add_for_level({.id = "bookmark-" + number,
                        .text = "Go to bookmark " + number,
                        .shortcut = number,
                        .run =
                            [menu, slot] {
                              menu.level().bookmarks.restore(slot, menu.level().session.camera);
                              menu.level().session.view_changed();
                            },
                        .enabled = [menu, slot] { return menu.level().bookmarks.has(slot); }});
  }
}

void add_tab_commands(MenuBuilder menu) {
  PaneArea& panes = *menu.workspace.panes;
  const auto has_tab = [&panes] { return panes.active() != nullptr; };
  menu.add({.id = "maximise",
            .text = "Maximise the tab",
            .icon = icon("window"),
            .shortcut = "Ctrl+Space",
            .help = "Gives it the whole window. Again, and the panels come back.",
            .run = [&workspace = menu.workspace] { workspace.set_maximised(!workspace.is_maximised()); },
            .enabled = has_tab,
            .checked = [&workspace = menu.workspace] { return workspace.is_maximised(); }});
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
  add_camera_commands(menu);
  add_bookmark_commands(menu.submenu("Bookmarks"));
  menu.menu.addSeparator();
  add_review_commands(menu);
  menu.menu.addSeparator();
  add_visibility_commands(menu);
  add_quality_commands(menu.submenu("Quality"));
  menu.menu.addSeparator();
  add_tab_commands(menu);
  menu.menu.addSeparator();
  const MenuBuilder panels = menu.submenu("Panels");
  for (QDockWidget* dock : workspace.docks()) {
    panels.add({.id = "panel-" + dock->objectName(),
                .text = dock->objectName(),
                .run =
                    [dock, &workspace] {
                      dock->visibleRegion().isEmpty() ? workspace.show_panel(dock->objectName())
                                                      : dock->hide();
                    },
                .checked = [dock] { return !dock->visibleRegion().isEmpty(); }});
  }
  QObject::connect(&panels.menu, &QMenu::aboutToShow, &workspace,
                   [&workspace] { workspace.commands.refresh(); });
  const MenuBuilder layouts = menu.submenu("Layouts");
  const auto add_layout = [&](const char* id, const char* text, const QStringList& names) {
    layouts.add({.id = id,
                 .text = text,
                 .help = "A workspace with these panels: " + names.join(", ") + '.',
                 .run = [&workspace, names] { workspace.show_only(names); }});
  };
  add_layout("layout-level", "Level work",
             {"Outliner", "Project", "Inspector", "Problems", "Assets", "History"});
  add_layout("layout-ai", "AI work",
             {"Nodes", "Project", "Inspector", "Blackboard", "Debugger", "Problems", "Rewind", "Events",
              "Outliner", "Playtests"});
  add_layout("layout-animation", "Animation work", {"Project", "Inspector", "Problems"});
  menu.add({.id = "reset-layout", .text = "Reset layout", .run = [&workspace] { workspace.reset_layout(); }});
}

}  // namespace skulk
