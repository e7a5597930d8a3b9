#include "core/assets/animation_lookup.h"
#include "core/assets/lookup.h"
#include "editors/compiler/level/animation_binding.h"
#include "editors/model/animation/aim_offset.h"
#include "editors/model/animation/animation_edits.h"
#include "editors/model/animation/character_import.h"
#include "editors/model/animation/clip_tools.h"
#include "editors/model/animation/locomotion_setup.h"
#include "editors/model/animation/preview_drags.h"
#include "editors/qt/animation/animation_pane.h"
#include "editors/qt/animation/character_dialog.h"
#include "editors/qt/animation/give_dialog.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/model_files.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/search_popup.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/window/menus.h"

namespace skulk {

namespace {

constexpr auto rig_filter = "Characters (*.glb *.gltf *.fbx)";

/// Adds commands that act on the active tab, while that is an animation's.
struct AnimationMenu {
  using Action = std::function<void(AnimationPane&)>;
  using Test = std::function<bool(AnimationPane&)>;

  QAction* add(Command command, Action run, Test enabled = {}, Test checked = {}) const {
    const auto pane = [&workspace = menu.workspace]() -> AnimationPane* {
      auto* active = dynamic_cast<AnimationPane*>(workspace.panes->active());
      return active != nullptr && workspace.bench.project.elements().find(active->root) != nullptr &&
                     active->session.character().model
                 ? active
                 : nullptr;
    };
    command.run = [pane, run = std::move(run)] { run(*pane()); };
    command.enabled = [pane, enabled = std::move(enabled)] {
      return pane() != nullptr && (!enabled || enabled(*pane()));
    };
    if (checked)
      command.checked = [pane, checked = std::move(checked)] {
        return pane() != nullptr && checked(*pane());
      };
    return menu.add(std::move(command));
  }

  void add_switch(Command command, bool PreviewOptions::* option, Test enabled = {}) const {
    add(
        std::move(command),
        [option](AnimationPane& pane) {
          pane.session.options.*option = !(pane.session.options.*option);
          pane.session.changed();
        },
        std::move(enabled), [option](AnimationPane& pane) { return pane.session.options.*option; });
  }

  /// Offers names, and acts on the one that is chosen.
  void offer(const QString& heading, const TypeDecl& type, const std::vector<std::string>& names,
             const std::function<void(const std::string&)>& chosen) const {
    std::vector<SearchChoice> choices;
    for (const std::string& name : names)
      choices.push_back({.icon = icon(type.facts.icon, type.facts.colour),
                         .text = qt(name),
                         .choose = [chosen, name] { chosen(name); }});
    show_wide_search_popup(menu.workspace, heading, std::move(choices));
  }

  MenuBuilder menu;
};

bool shows_clip(AnimationPane& pane) {
  return pane.timeline->clip() != Handle::none;
}

void add_motion_commands(const AnimationMenu& menu) {
  Workspace& workspace = menu.menu.workspace;
  Workbench& bench = workspace.bench;
  menu.add({.id = "set-up-locomotion",
            .text = "Set up locomotion",
            .icon = icon("foot"),
            .help = "Builds the blend and the chart from the idle, walk, run, strafe and turn clips."},
           [&workspace](AnimationPane& pane) {
             // The edit makes the session drop its own.
             const auto character = workspace.bench.models.characters.get(workspace.bench.project, pane.root);
             const Result<std::string> done = set_up_locomotion(workspace.bench, *character);
             done ? workspace.show_hint(*done) : tell(workspace, "Locomotion cannot be set up", done.error());
           });
  menu.add({.id = "add-blend",
            .text = "Add blend",
            .icon = icon("blend"),
            .help = "Clips that are mixed by the agent's speed, or by any parameters."},
           [&bench](AnimationPane& pane) { add_blend(bench, pane.root); });
  menu.add(
      {.id = "add-to-blend",
       .text = "Add clip to blend…",
       .help = "It goes where it plants its feet. Or drag it from the list."},
      [menu, &bench](AnimationPane& pane) {
        menu.offer("Clip", clip_type, member_names(bench, pane.root, sample_type.clip),
                   [&bench, &pane](const std::string& id) {
                     bench.selection.set(
                         {add_sample(bench, pane.session.character(), pane.blend_canvas->blend(),
                                     member_named(bench.project, pane.root, "clip", id), std::nullopt)});
                   });
      },
      [](AnimationPane& pane) { return pane.blend_canvas->blend() != Handle::none; });
  menu.add({.id = "add-clip",
            .text = "Add clip…",
            .icon = icon("clip"),
            .help = "Another of the model's takes, or the same with other settings."},
           [menu, &bench](AnimationPane& pane) {
             menu.offer(
                 "Animation in the model", clip_type, member_names(bench, pane.root, clip_type.take),
                 [&bench, root = pane.root, model = pane.session.character().model](const std::string& take) {
                   Handle clip = Handle::none;
                   bench.history.apply("Add clip", [&](Transaction& edit) {
                     clip = insert_clip(edit, root, Handle::none, *model, *find_take(model->takes, take));
                   });
                   bench.selection.set({clip});
                 });
           });
  menu.add({.id = "import-clips",
            .text = "Import clips…",
            .icon = icon("import"),
            .help = "From other files, whose skeletons may differ. Or drop them on this tab."},
           [&workspace](AnimationPane& pane) {
             choose_files(workspace, "Import clips", rig_filter,
                          [&workspace, root = pane.root](const std::vector<Path>& files) {
                            show_clips_dialog(workspace, workspace, root, files);
                          });
           });
  menu.menu.menu.addSeparator();
  for (const auto& [id, type, keys] :
       {std::tuple<const char*, const MomentType*, const char*>{"add-notify", &notify_type, "Ctrl+Shift+N"},
        {"add-foot-marker", &foot_marker_type, ""},
        {"add-window", &window_type, ""}})
    menu.add(
        {.id = id,
         .text = "Add " + qt(lower_case(type->label())),
         .icon = icon(type->facts.icon, type->facts.colour),
         .shortcut = keys,
         .help = qt(type->facts.help)},
        [type = type](AnimationPane& pane) { pane.timeline->add_moment(*type); }, shows_clip);
  menu.add(
      {.id = "mark-feet",
       .text = "Mark feet",
       .icon = icon("foot", foot_marker_type.facts.colour),
       .help = "Puts a marker where each foot lands."},
      [&workspace](AnimationPane& pane) {
        if (const Result<> marked =
                mark_feet(workspace.bench, pane.session.character(), pane.timeline->clip());
            !marked)
          tell(workspace, "No feet were marked", marked.error());
      },
      shows_clip);
  menu.add(
      {.id = "plant-feet",
       .text = "Plant feet",
       .icon = icon("fix"),
       .help = "Moves the clip, in its blend, to the speed at which its feet do not slide."},
      [&bench](AnimationPane& pane) { plant_sample(bench.history, pane.slide()); },
      [&bench](AnimationPane& pane) {
        return bench.project.elements().find(pane.slide().sample) != nullptr;
      });
}

/// Those that are selected, or else the one that is shown.
std::vector<Handle> chosen_clips(AnimationPane& pane) {
  std::vector<Handle> clips = pane.session.character().clips;
  std::erase_if(clips, [&](Handle clip) { return !pane.session.bench.selection.contains(clip); });
  return clips.empty() && shows_clip(pane) ? std::vector{pane.timeline->clip()} : clips;
}

void add_clip_commands(const AnimationMenu& menu) {
  Workbench& bench = menu.menu.workspace.bench;
  using AtPlayhead = std::function<void(const Character&, Handle clip, float time)>;
  const auto add_at_playhead = [&](Command command, const AtPlayhead& run) {
    menu.add(
        std::move(command),
        [run](AnimationPane& pane) {
          pane.session.set_playing(false);
          run(pane.session.character(), pane.timeline->clip(), pane.timeline->playhead());
        },
        shows_clip);
  };
  add_at_playhead({.id = "trim-start", .text = "Trim start to playhead", .help = "The file stays as it is."},
                  [&bench](const Character& character, Handle clip, float time) {
                    trim_clip(bench, character, clip, time, false);
                  });
  add_at_playhead({.id = "trim-end", .text = "Trim end to playhead", .help = "The file stays as it is."},
                  [&bench](const Character& character, Handle clip, float time) {
                    trim_clip(bench, character, clip, time, true);
                  });
  add_at_playhead({.id = "split-clip",
                   .text = "Split at playhead",
                   .icon = icon("split"),
                   .help = "Cuts a long take into two clips."},
                  std::bind_front(split_clip, std::ref(bench)));
  add_at_playhead({.id = "hold-frame",
                   .text = "Hold this frame",
                   .help = "Adds a clip that is a freeze frame of the pose at the playhead."},
                  std::bind_front(add_held_frame, std::ref(bench)));
  const auto has_clips = [](AnimationPane& pane) { return !chosen_clips(pane).empty(); };
  menu.add(
      {.id = "mirror-clips",
       .text = "Add mirrored copy",
       .help = "Of each selected clip, with left and right swapped."},
      [&bench](AnimationPane& pane) { add_mirrored_clips(bench, chosen_clips(pane)); }, has_clips);
  menu.add(
      {.id = "reverse-clips",
       .text = "Add reversed copy",
       .help = "Of each selected clip, played backwards."},
      [&bench](AnimationPane& pane) {
        add_reversed_clips(bench, pane.session.character(), chosen_clips(pane));
      },
      has_clips);
  menu.add(
      {.id = "fix-loop",
       .text = "Fix loop",
       .icon = icon("repeat"),
       .help = "Eases the end of each selected clip into its start."},
      [&bench](AnimationPane& pane) { fix_loops(bench, pane.session.character(), chosen_clips(pane)); },
      has_clips);
}

void add_part_commands(const AnimationMenu& menu) {
  Workspace& workspace = menu.menu.workspace;
  Workbench& bench = workspace.bench;
  menu.add(
      {.id = "add-aim-offset",
       .text = "Add aim offset",
       .icon = icon("facing"),
       .help = "From the selected clips, which each aim one way, or from the frames of one that sweeps "
               "round. It follows the agent's aim."},
      [&workspace](AnimationPane& pane) {
        const auto character = workspace.bench.models.characters.get(workspace.bench.project, pane.root);
        const Result<std::string> done = add_aim_offset(workspace.bench, *character, chosen_clips(pane));
        done ? workspace.show_hint(*done) : tell(workspace, "No aim offset was made", done.error());
      },
      [](AnimationPane& pane) { return !chosen_clips(pane).empty(); });
  menu.add({.id = "hold-model",
            .text = "Hold a model…",
            .icon = icon("socket"),
            .help = "Attaches a weapon or another prop to a new socket, for an archetype to carry."},
           [&workspace](AnimationPane& pane) {
             choose_file(workspace, "Hold a model", "Models (*.glb *.gltf *.fbx *.obj)",
                         [&workspace, root = pane.root](const Path& file) {
                           show_held_dialog(workspace, workspace, root, file);
                         });
           });
  const auto command_for = [](const char* id, const TypeDecl& type, const char* ending) {
    return Command{.id = id,
                   .text = "Add " + qt(lower_case(type.label())) + ending,
                   .icon = icon(type.facts.icon),
                   .help = qt(type.facts.help)};
  };
  for (const auto& [id, type] :
       {std::pair<const char*, const TypeDecl*>{"add-animation-layer", &animation_layer_type},
        {"add-parameter", &parameter_type}}) {
    menu.add(command_for(id, *type, ""), [&workspace, type = type](AnimationPane& pane) {
      add_member(workspace.bench, pane.root, *type, {{"id", std::string(type->facts.tag)}});
      workspace.inspector().begin_renaming();
    });
  }
  for (const auto& [id, type] : {std::pair<const char*, const TypeDecl*>{"add-socket", &socket_type},
                                 {"add-leg", &leg_type},
                                 {"add-look", &look_type},
                                 {"add-extra", &extra_type}}) {
    menu.add(command_for(id, *type, "…"), [menu, &bench, type = type](AnimationPane& pane) {
      const PropertyDecl& property = *type->find<prop::Member>();
      menu.offer(qt(property.facts.help), *type, member_names(bench, pane.root, property),
                 [&bench, &property, type, root = pane.root](const std::string& name) {
                   add_member(bench, root, *type,
                              {{"id", type == &socket_type ? name : ""}, {property.name, name}});
                 });
    });
  }
}

void add_preview_switches(const AnimationMenu& menu) {
  menu.add_switch({.id = "show-skeleton", .text = "Skeleton", .icon = icon("joint")},
                  &PreviewOptions::skeleton);
  menu.add_switch({.id = "show-trails",
                   .text = "Joint trails",
                   .icon = icon("trail"),
                   .help = "Of the chosen joints, or else of the hands and feet."},
                  &PreviewOptions::trails);
  menu.add_switch({.id = "show-onion-skin",
                   .text = "Onion skin",
                   .icon = icon("onion"),
                   .help = "Earlier poses in red, and later ones in green."},
                  &PreviewOptions::onion_skin);
  menu.add_switch({.id = "preview-slope",
                   .text = "Stand on a slope",
                   .icon = icon("ramp"),
                   .help = "Shows what its legs do."},
                  &PreviewOptions::slope);
  menu.add_switch({.id = "preview-look",
                   .text = "Look at the camera",
                   .icon = icon("eye"),
                   .help = "Shows what its look does."},
                  &PreviewOptions::looks_at_camera);
  menu.add_switch({.id = "show-morphs",
                   .text = "Morph targets",
                   .icon = icon("slider"),
                   .help = "A slider for each blend shape, or shape key, of the model."},
                  &PreviewOptions::morphs,
                  [](AnimationPane& pane) { return pane.session.character().def.skeleton.morph_count > 0; });
  menu.add_switch({.id = "show-rest-poses",
                   .text = "Edit rest pose",
                   .icon = icon("rotate"),
                   .help = "With a clip source selected, shows both skeletons at rest. Click a joint, and "
                           "turn it to match the source's retarget pose."},
                  &PreviewOptions::rest_poses,
                  [](AnimationPane& pane) { return selected_source(pane.session) != nullptr; });
}

void add_preview_commands(const AnimationMenu& menu) {
  Workspace& workspace = menu.menu.workspace;
  const Project& project = workspace.bench.project;
  menu.add({.id = "play-preview", .text = "Play or pause preview", .icon = icon("play"), .shortcut = "Space"},
           [](AnimationPane& pane) { pane.session.set_playing(!pane.session.is_playing()); });
  menu.add({.id = "previous-frame", .text = "Previous frame", .icon = icon("step-back"), .shortcut = ","},
           [](AnimationPane& pane) { pane.session.step(-1); });
  menu.add({.id = "next-frame", .text = "Next frame", .icon = icon("step"), .shortcut = "."},
           [](AnimationPane& pane) { pane.session.step(1); });
  menu.add(
      {.id = "loop-preview", .text = "Loop preview", .icon = icon("repeat")},
      [](AnimationPane& pane) { pane.session.loops = !pane.session.loops; }, {},
      [](AnimationPane& pane) { return pane.session.loops; });
  add_preview_switches(menu);
  menu.add(
      {.id = "walk-course",
       .text = "Course",
       .icon = icon("stairs"),
       .help = "Walks it over stairs, a slope and corners at the sliders' speed, and measures foot slide and "
               "pops."},
      [&workspace](AnimationPane& pane) {
        if (const Result<> walks = pane.session.walk_course(pane.session.lap() == nullptr); !walks)
          tell(workspace, "Its chart cannot run", walks.error());
        pane.session.set_playing(true);
      },
      {}, [](AnimationPane& pane) { return pane.session.lap() != nullptr; });
  menu.add(
      {.id = "follow-play",
       .text = "Follow Play",
       .icon = icon("game"),
       .help =
           "The preview, the blend and the sliders follow the watched agent live, if it has this animation."},
      [](AnimationPane& pane) { pane.session.set_following_play(!pane.session.live()); },
      [](AnimationPane& pane) { return pane.session.can_follow_play(); },
      [](AnimationPane& pane) { return pane.session.live().has_value(); });

  const auto changes = [](AnimationPane& pane) { return pane.session.routine().next != no_index; };
  menu.add(
      {.id = "preview-transition",
       .text = "Transition…",
       .icon = icon("transition"),
       .help = "Previews the change from what is shown to another clip or blend."},
      [menu, changes, &workspace](AnimationPane& pane) {
        if (changes(pane)) return pane.session.change_to(Handle::none);
        menu.offer(
            "Change to", clip_type, member_names(workspace.bench, pane.root, animation_type.play),
            [&pane](const std::string& id) {
              pane.session.change_to(member_named(pane.session.bench.project, pane.root, "motion", id));
            });
      },
      [](AnimationPane& pane) { return pane.session.motion() != nullptr && pane.session.chart() == nullptr; },
      changes);

  const auto compares = [](AnimationPane& pane) { return pane.session.other_character() != nullptr; };
  menu.add(
      {.id = "compare",
       .text = "Compare…",
       .icon = icon("split"),
       .help = "Plays a clip or a blend of any animation beside this one."},
      [compares, &workspace, &project](AnimationPane& pane) {
        if (compares(pane)) return pane.session.compare_with({});
        std::vector<Handle> animations = animations_of(project);
        std::ranges::stable_partition(animations, [&](Handle each) { return each == pane.root; });
        std::vector<SearchChoice> choices;
        for (const Handle animation : animations) {
          for (const Handle motion : members_of(project, animation, "motion")) {
            const SetUp other{animation, std::string(project[motion].id())};
            choices.push_back({icon(project.type_of(motion)->facts.icon), qt(other.motion),
                               qt(project.document_of(animation).name()),
                               qt(project.document_of(animation).path),
                               [&pane, other] { pane.session.compare_with(other); }});
          }
        }
        show_wide_search_popup(workspace, "Compare with", std::move(choices));
      },
      {}, compares);

  menu.add(
      {.id = "run-director",
       .text = "Run chart",
       .icon = icon("dry-run"),
       .help = "Lets the animation's chart choose what plays, from the sliders."},
      [&workspace](AnimationPane& pane) {
        if (const Result<> runs = pane.session.run_chart(pane.session.chart() == nullptr); !runs)
          tell(workspace, "The chart cannot run", runs.error());
        pane.session.set_playing(true);
      },
      {}, [](AnimationPane& pane) { return pane.session.chart() != nullptr; });
}

void add_file_commands(const AnimationMenu& menu) {
  Workspace& workspace = menu.menu.workspace;
  Workbench& bench = workspace.bench;
  menu.menu.add({.id = "import-character",
                 .text = "Import character…",
                 .icon = icon("animation"),
                 .shortcut = "Ctrl+Shift+I",
                 .help = "A skinned glTF or FBX model, with its clips.",
                 .run =
                     [&workspace] {
                       choose_file(workspace, "Import character", rig_filter, [&workspace](const Path& file) {
                         offer_reimport(workspace, workspace, {file},
                                        [&workspace](const std::vector<Path>& files) {
                                          workspace.import_character(files.front());
                                        });
                       });
                     },
                 .enabled = [&bench] { return !bench.is_loose(); }});
  const auto selected_animation = [&bench] {
    return bench.selection.handles().size() == 1 ? animation_for(bench.project, bench.selection.handles()[0])
                                                 : Handle::none;
  };
  menu.menu.add({.id = "open-animation",
                 .text = "Open animation",
                 .icon = icon("animation"),
                 .help = "Of the selected agent or archetype.",
                 .run =
                     [&workspace, selected_animation] {
                       workspace.open(workspace.bench.project.document_of(selected_animation()));
                     },
                 .enabled = [selected_animation] { return selected_animation() != Handle::none; }});
  menu.add({.id = "open-director",
            .text = "Open chart",
            .icon = icon("chart"),
            .help = "The state chart that chooses what plays. It is made if there is none."},
           [&workspace](AnimationPane& pane) {
             const auto chart = director_for(workspace.bench, pane.root);
             chart ? workspace.open(**chart) : tell(workspace, "The chart cannot be made", chart.error());
           });
  menu.add({.id = "give-animation",
            .text = "Give to…",
            .icon = icon("archetype"),
            .help = "Makes it an archetype's animation."},
           [menu, &workspace, &bench](AnimationPane& pane) {
             std::vector<std::string> ids;
             for (const Handle row : archetypes_of(bench.project)) ids.emplace_back(bench.project[row].id());
             menu.offer("Archetype", archetype_type, ids,
                        [&workspace, root = pane.root](const std::string& id) {
                          give_with_dialog(workspace, workspace, root, id);
                        });
           });
}

}  // namespace

void add_animation_menu(MenuBuilder menu) {
  add_file_commands({menu});
  menu.menu.addSeparator();
  add_motion_commands({menu});
  add_clip_commands({menu.submenu("Edit clip")});
  menu.menu.addSeparator();
  add_part_commands({menu});
  menu.menu.addSeparator();
  add_preview_commands({menu.submenu("Preview")});
}

}  // namespace skulk
