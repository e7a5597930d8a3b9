#include "core/assets/project_types.h"
#include "core/bake/tile_set_file.h"
#include "editors/model/commands/project_commands.h"
#include "editors/model/tools/probe_tool.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/window/menus.h"

namespace skulk {

namespace {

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
}

void add_display_commands(MenuBuilder menu) {
  ViewOptions& view = menu.workspace.view_options;
  const auto changing = [menu](std::function<void()> change) {
    return [menu, change = std::move(change)] {
      change();
      menu.level().session.view_changed();
      menu.workspace.bench.became_busy();
    };
  };
  menu.add_for_level({.id = "show-navmesh",
                      .text = "Show navmesh",
                      .icon = icon("navmesh"),
                      .shortcut = "N",
                      .run = changing([&view] { view.shows_navmesh ^= true; }),
                      .checked = [&view] { return view.shows_navmesh; }});
  menu.add_for_level(
      {.id = "show-islands",
       .text = "Colour by island",
       .shortcut = "Shift+N",
       .help = "No path leads from one colour to another. Otherwise the colours are those of the area types.",
       .run = changing([&view] {
         view.colours_islands ^= true;
         view.shows_navmesh = true;
       }),
       .checked = [&view] { return view.colours_islands; }});

  menu.add_for_level({.id = "show-links",
                      .text = "Show generated links",
                      .help = "Drops are orange, jumps green, jumps up blue, and lifts violet.",
                      .run = changing([&view] { view.shows_links ^= true; }),
                      .checked = [&view] { return view.shows_links; }});
  menu.add_for_level({.id = "show-cover",
                      .text = "Show cover",
                      .icon = icon("cover"),
                      .shortcut = "Alt+C",
                      .help = "The cover points that the bake has found: green for low, blue for high, and "
                              "yellow for a side to peek from.",
                      .run = changing([menu] { menu.level().session.shows_cover ^= true; }),
                      .checked = [menu] { return menu.level().session.shows_cover; }});
  menu.add_for_level({.id = "islands",
                      .text = "List islands",
                      .help = "Lists the parts of the navmesh that are cut off from each other, and leaves "
                              "out the unwanted ones.",
                      .run = [menu] { menu.workspace.show_tall_panel("Islands"); }});
  const Project& project = menu.workspace.bench.project;
  QMenu* profiles = menu.menu.addMenu("Shown profile");
  QObject::connect(profiles, &QMenu::aboutToShow, profiles, [profiles, changing, &project, &view, menu] {
    profiles->clear();
    std::size_t index = 0;
    for (const Element& profile : nav_profiles(project)) {
      QAction* action = profiles->addAction(
          as_caption(profile[nav_profile_type.id]), profiles,
          changing([&view, menu, index] { menu.level().session.cover_profile = view.profile = index; }));
      action->setEnabled(menu.workspace.bench.level() != nullptr);
      action->setCheckable(true);
      action->setChecked(view.profile == index++);
    }
  });
}

void add_probe_commands(MenuBuilder menu) {
  const auto start = [menu] {
    menu.level().tools.use("probe", std::make_unique<ProbeTool>(menu.level().session));
  };
  menu.add_for_level({.id = "probe",
                      .text = "Probe",
                      .icon = icon("probe", nav_profile_type.facts.colour),
                      .shortcut = "Q",
                      .help = "Asks the navmesh for a path, a ray or a point, or why a spot is not walkable.",
                      .run = start,
                      .checked = [menu] { return menu.level().tools.tool_name() == "probe"; }});
  const MenuBuilder questions = menu.submenu("Probe for");
  for (const std::string_view name : ProbeTool::question_names) {
    questions.add_for_level({.id = "probe:" + qt(name), .text = qt(name), .run = [menu, name, start] {
                               menu.level().session.presets[ProbeTool::question_preset] = name;
                               start();
                             }});
  }
}

void add_setting_commands(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  menu.add({.id = "navmesh-settings",
            .text = "Navmesh settings",
            .icon = icon("settings"),
            .help = "The agent's size, and how finely to bake.",
            .run = [&workspace] { select_nav_profile(workspace.bench, workspace.view_options.profile); }});
  menu.add({.id = "generate-links",
            .text = "Generate drop and jump links",
            .icon = icon("link"),
            .help = "Off-mesh links wherever a body fits. The profile's settings say how far and how high.",
            .run = [&workspace] { toggle_generated_links(workspace.bench, workspace.view_options.profile); },
            .checked =
                [&workspace] {
                  const std::vector<Element> profiles = nav_profiles(workspace.bench.project);
                  return bake_settings(
                             profiles[std::min(workspace.view_options.profile, profiles.size() - 1)])
                      .links.is_on();
                }});
  const auto add_new = [&](const char* id, const TypeDecl& type) {
    menu.add({.id = id,
              .text = "New " + qt(lower_case(type.label())),
              .icon = icon("add"),
              .help = qt(type.facts.help),
              .run = [&workspace, &type] {
                const auto added = add_setting(workspace.bench, type);
                added ? workspace.inspector().begin_renaming()
                      : tell(workspace, "It cannot be added", added.error());
              }});
  };
  add_new("new-profile", nav_profile_type);
  add_new("new-area-type", area_kind_type);
  add_new("new-input", input_type);
}

void add_tile_set_commands(MenuBuilder menu) {
  Workspace& workspace = menu.workspace;
  const auto load = [&workspace](const Path& file) {
    if (const Result<> loaded = use_tile_set(workspace.bench, file); !loaded)
      tell(workspace, file.filename().string() + " cannot be loaded", loaded.error());
  };
  menu.add_for_level(
      {.id = "load-navmesh",
       .text = "Load a RecastDemo tile set…",
       .icon = icon("open"),
       .help = "The level then uses it in place of baking, until its Navmesh property is cleared.",
       .run = [&workspace, load] { choose_file(workspace, "Load navmesh", "Tile sets (*.bin)", load); },
       .enabled = [menu] { return menu.level().document.kind == DocumentKind::level; }});
  menu.add_for_level(
      {.id = "export-navmesh",
       .text = "Save as a RecastDemo tile set…",
       .icon = icon("save"),
       .help = "Writes the navmesh that is shown.",
       .run =
           [menu, &workspace] {
             const BakedLevel& baked = *menu.level().session.navigation.baked();
             const auto bytes =
                 for_detour(baked.at(std::min(workspace.view_options.profile, baked.size() - 1)).bake)
                     .map(write_tile_set);
             choose_new_file(
                 workspace, "Save navmesh",
                 qt((workspace.bench.project.folder() / (menu.level().document.name() + ".bin")).string()),
                 [&workspace, bytes](const Path& file) {
                   const Result<> written =
                       bytes.and_then([&](const std::string& own) { return write_file(file, own); });
                   written ? workspace.show_hint("Saved " + file.string())
                           : tell(workspace, file.string() + " cannot be saved", written.error());
                 });
           },
       .enabled = [menu] { return menu.level().session.navigation.up_to_date(); }});
}

}  // namespace

void add_navmesh_menu(MenuBuilder menu) {
  for (const auto add : {add_bake_commands, add_display_commands, add_probe_commands, add_setting_commands,
                         add_tile_set_commands}) {
    add(menu);
    menu.menu.addSeparator();
  }
}

}  // namespace skulk
