#include "core/assets/level_types.h"
#include "core/assets/project_types.h"
#include "editors/common/dialogs.h"
#include "editors/common/qt_values.h"
#include "editors/common/theme.h"
#include "editors/window/menus.h"
#include "editors/workbench/tools/creation.h"

namespace skulk {

namespace {

void add_gizmo_commands(MenuBuilder menu) {
  const auto add = [&](GizmoMode mode, const char* id, const char* text, const char* key) {
    menu.add_for_level(
        {.id = id,
         .text = text,
         .icon = icon(id),
         .shortcut = key,
         .help = "Selects, and shows this gizmo on the selection.",
         .run = [menu, mode] { menu.level().tools.use_gizmo({mode, menu.level().tools.gizmo().local}); },
         .checked =
             [menu, mode] {
               return menu.level().tools.tool_name().empty() && menu.level().tools.gizmo().mode == mode;
             }});
  };
  add(GizmoMode::move, "move", "Move", "W");
  add(GizmoMode::rotate, "rotate", "Rotate", "E");
  add(GizmoMode::scale, "scale", "Scale", "R");
  menu.add_for_level({.id = "snap",
                      .text = "Snap to grid",
                      .icon = icon("magnet"),
                      .shortcut = "Ctrl+Shift+G",
                      .help = "Holding Ctrl in a drag does the opposite.",
                      .run = [menu] { menu.level().session.snapping.enabled ^= true; },
                      .checked = [menu] { return menu.level().session.snapping.enabled; }});
}

void start_tool(Workspace& workspace, const ObjectType& type) {
  const Project& project = workspace.bench.project;
  const IdIndex archetypes(project, archetypes_of(project));
  const bool needs_archetype = type.find<prop::Archetype>() != nullptr;
  if (needs_archetype && archetypes.ids().empty()) {
    tell(workspace, "There is no archetype yet",
         "An agent needs one. Add it with the + beside Archetypes in the Project list.");
    return;
  }
  if (needs_archetype && archetypes.find(workspace.archetype) == Handle::none)
    workspace.archetype = archetypes.ids().front();
  OpenLevel& level = *workspace.bench.level();
  start_creating(level.tools, level.session, type, needs_archetype ? workspace.archetype : "");
}

void add_creation_commands(MenuBuilder menu) {
  for (const ObjectType* type : creatable_types()) {
    const TypeFacts& facts = type->facts;
    menu.add_for_level(
            {.id = "add-" + qt(facts.tag),
             .text = "Add " + qt(lower_case(type->label())),
             .icon = icon(facts.icon, facts.colour),
             .shortcut = qt(facts.shortcut),
             .help = qt(facts.help),
             .run = [menu, type] { start_tool(menu.workspace, *type); },
             .checked = [menu, type] { return menu.level().tools.tool_name() == type->facts.tag; }})
        ->setIconText(qt(type->label()));
  }
}

void add_bake_commands(MenuBuilder menu) {
  Workbench& bench = menu.workspace.bench;
  menu.add_for_level({.id = "bake",
                      .text = "Bake navmesh",
                      .icon = icon("bake", nav_profile_type.facts.colour),
                      .shortcut = "Ctrl+B",
                      .help = "Works out afresh where agents can walk.",
                      .run =
                          [menu] {
                            menu.workspace.view_options.shows_navmesh = true;
                            menu.level().session.bake(true);
                          }})
      ->setIconText("Bake");
  menu.add({.id = "auto-bake",
            .text = "Bake after each edit",
            .help = "Only the tiles that an edit touches are baked again.",
            .run =
                [&bench] {
                  bench.bakes_automatically ^= true;
                  bench.became_busy();
                },
            .checked = [&bench] { return bench.bakes_automatically; }});
  menu.add({.id = "navmesh-settings",
            .text = "Navmesh settings",
            .icon = icon("settings"),
            .help = "The agent's size, and how finely to bake.",
            .run = [&bench] { bench.select_nav_profile(); }});
}

}  // namespace

void add_level_menu(MenuBuilder menu) {
  add_gizmo_commands(menu);
  menu.menu.addSeparator();
  menu.add_for_level({.id = "import",
                      .text = "Import mesh…",
                      .icon = icon("import", mesh_type.facts.colour),
                      .shortcut = "Ctrl+I",
                      .help = "Copies a model into the project, and adds it to the level.",
                      .run =
                          [&workspace = menu.workspace] {
                            choose_file(workspace, "Import mesh", "Models (*.obj)",
                                        [&workspace](const Path& file) { workspace.import_model(file); });
                          }})
      ->setIconText("Import");
  add_creation_commands(menu);
  menu.menu.addSeparator();
  add_bake_commands(menu);
}

}  // namespace skulk
