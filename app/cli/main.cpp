#include <iostream>

#include <fmt/format.h>

#include "app/cli/analysis_arguments.h"
#include "app/cli/attach_arguments.h"
#include "app/cli/cli11.h"
#include "app/cli/commands/commands.h"
#include "app/cli/commands/merge_command.h"
#include "app/cli/commands/reference_page.h"
#include "app/cli/completion.h"
#include "app/cli/examples.h"
#include "app/cli/shipping_arguments.h"
#include "app/cli/validators.h"
#include "core/assets/project_types.h"
#include "editors/analysis/recording/dry_run.h"
#include "editors/compiler/project/guarded_import.h"
#include "editors/compiler/project/project_files.h"

namespace skulk {
namespace {

std::array<CLI::Option*, 2> add_model_options(CLI::App& command, ModelSpace& space) {
  const auto set_axis = [&space](const std::string& text) {
    space.up_axis = mesh_type.up_axis.value_of(text);
  };
  return {command
              .add_option("--scale", space.scale,
                          "Metres for each unit of the model (default: an FBX file's own, or 1)")
              ->check(between(1e-6, mesh_type.scale.facts.max)),
          command
              .add_option_function<std::string>("--up", set_axis,
                                                "The model's up axis (default: an FBX file's own, or y)")
              ->check(valid_as(mesh_type.up_axis))
              ->type_name("y|z")};
}

CLI::Option* add_sample_option(CLI::App& command, std::string& sample) {
  std::vector<std::string> names;
  std::ranges::transform(installed_samples(), std::back_inserter(names), &Sample::name);
  return command.add_option("--sample", sample, "Copy this sample instead")
      ->check(CLI::IsMember(names).description(""))
      ->type_name(fmt::format("{}", fmt::join(names, "|")));
}

void add_level_options(CLI::App& command, BakeSource& source, const std::string& what) {
  command.add_option("path", source.path, what)->required()->type_name("");
  command.add_option("--level", source.level, "The level, if not the project's start level")
      ->type_name("NAME");
  command.add_option("--threads", source.threads, "How many threads to use (default: one for each core)")
      ->check(between(1, 256));
}

void add_bake_options(CLI::App& command, BakeSource& source) {
  add_level_options(command, source, "A project, a model, or a .bin tile set");
  command.add_option("--profile", source.profile_id, "The navmesh profile, if not the project's first")
      ->type_name("ID");
  command.add_flag("--fresh", source.fresh,
                   "Bake every tile, even those that are stored from an earlier bake");
  const auto model_options = add_model_options(command, source.space);
  for (const PropertyDecl* property : nav_profile_type.properties()) {
    if (!property->is_quantity()) continue;
    const auto set = [&source, property](const std::string& text) {
      source.profile[std::string(property->name)] = text;
    };
    const PropertyFacts& facts = property->facts;
    command
        .add_option_function<std::string>(
            "--" + replace_all(property->name, "_", "-"), set,
            facts.default_value.empty()
                ? fmt::format("{} (in {})", facts.help, facts.unit)
                : fmt::format("{} (default {} {})", facts.help, facts.default_value, facts.unit))
        ->check(valid_as(*property))
        ->type_name("FLOAT");
  }
  command.parse_complete_callback([&source, model_options] {
    const bool is_model = !is_directory(source.path) && !document_kind(source.path.string());
    if (!is_model && model_options[0]->count() + model_options[1]->count() > 0) {
      throw CLI::ValidationError("--scale and --up are for a model file; in a project, set them on the mesh");
    }
    if (is_model && !source.archetype.empty()) throw CLI::ValidationError("--archetype needs a project");
    const auto asks_for = [&](const char* name) { return source.profile.contains(name); };
    if (source.path.extension() == ".bin" &&
        std::ranges::any_of(std::array{"drop_height", "jump_distance", "jump_height", "min_island_area"},
                            asks_for))
      throw CLI::ValidationError(
          "a .bin tile set is already baked; bake its model to change its links or islands");
  });
}

void add_dry_run_options(CLI::App& command, DryRunOptions& options) {
  const auto set_stubs = [&options](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const std::size_t equals = text.rfind('=');
      const auto results = equals == std::string::npos
                               ? failure("{} has no results; write it like MoveTo=RRS", in_quotes(text))
                               : parse_stub(text.substr(equals + 1));
      if (!results) throw CLI::ValidationError("--stub", results.error());
      options.stubs[std::string(trim(text.substr(0, equals)))] = *results;
    }
  };
  command.add_option("file", options.file, "A tree or a chart")->required()->type_name("");
  command
      .add_option_function<std::vector<std::string>>(
          "--stub", set_stubs,
          "Makes the nodes with this ID cycle through results: S, F, R, and K for skipped")
      ->allow_extra_args(false)
      ->type_name("ID=SRF");
  CLI::Option* ticks =
      command.add_option("--ticks", options.ticks, "How often to think, a tenth of a second apart")
          ->check(between(0, 1e9));
  const auto set_events = [&options](const std::string& list) {
    for (const std::string_view item : split(list, ", \t\r\n")) options.events.emplace_back(item);
  };
  CLI::Option* events = command
                            .add_option_function<std::string>(
                                "--events", set_events, "For a chart: events to send, and times to let pass")
                            ->type_name("a,b,100ms");
  command.parse_complete_callback([&options, ticks, events] {
    if (document_kind(options.file.string()) != DocumentKind::tree) return;
    if (events->count() > 0) throw CLI::ValidationError("--events is for a chart; give a tree --ticks");
    if (ticks->count() == 0) throw CLI::RequiredError("--ticks");
  });
}

void add_pose_options(CLI::App& command, PoseOptions& options) {
  command.add_option("model", options.model, "A glTF or FBX file")->required()->type_name("");
  command.add_option("--clip", options.clips, "A clip of the model, and how much it counts (default 1)")
      ->required()
      ->allow_extra_args(false)
      ->type_name("NAME[=WEIGHT]");
  command.add_option("--phase", options.phase, "How far through each clip, from 0 to 1")
      ->required()
      ->check(between(0, 1));
  command.add_flag("--json", options.json, "Print the joints as JSON");
}

void add_merge_options(CLI::App& command, MergeFiles& files) {
  command.add_option("base", files.versions.base, "The version that both started from")
      ->required()
      ->type_name("");
  command.add_option("ours", files.versions.ours, "Our version, which the result replaces")
      ->required()
      ->type_name("");
  command.add_option("theirs", files.versions.theirs, "Their version")->required()->type_name("");
  command.add_option("name", files.name, "The file's own path, for messages")->type_name("");
  command.footer(
      fmt::format("To make git use it, run this once in each clone:\n  {}\n\nExamples:", merge_driver_setup));
}

void add_place_options(CLI::App& command, PlaceOptions& options) {
  command.add_option("project", options.project, "A project")->required()->type_name("");
  command.add_option("prefab", options.prefab, "Its path in the project")->required()->type_name("");
  command
      .add_option("--level", options.level, "The level, which is made if need be (default: the start level)")
      ->type_name("NAME");
  command.add_option("--id", options.id, "The instance's id (default: the prefab's name)")->type_name("ID");
}

void add_play_options(CLI::App& play, PlayOptions& options) {
  add_level_options(play, options.source, "A project, or a playtest to play with its inputs");
  play.add_option("--seconds", options.seconds, "How long to simulate")->required()->check(between(0, 1e7));
  play.add_option("--seed", options.seed, "The seed of the random streams (default: 1, or a playtest's own)")
      ->check(between(0, 0x1p64));
  play.add_option("--trace", options.trace, "Write positions and events as JSON lines")
      ->check(safe_to_write())
      ->type_name("FILE");
  play.add_option("--record", options.record, "Write a recording, for the editor and skulk why")
      ->check(safe_to_write())
      ->type_name("FILE");
  play.add_flag("--json", options.json, "Print the figures as JSON");
}

struct NewOptions {
  Path folder;
  Path model;
  ModelSpace space;
  std::string sample;
  std::string level;
};

void add_new_command(CLI::App& app, NewOptions& options, int& status, Console console) {
  CLI::App& make = *app.add_subcommand("new", "Make a project from the starter content");
  make.add_option("dir", options.folder, "A new or empty folder")->required()->type_name("");
  CLI::Option* mesh =
      make.add_option("--mesh", options.model, "Start with this model as the level")->type_name("FILE");
  for (CLI::Option* option : add_model_options(make, options.space)) option->needs(mesh);
  CLI::Option* copied = add_sample_option(make, options.sample)->excludes(mesh);
  CLI::Option* empty = make.add_option("--empty", options.level, "Start with an empty level of this name")
                           ->type_name("LEVEL")
                           ->excludes(mesh, copied);
  make.final_callback([&options, &status, console, empty] {
    status = !options.sample.empty() ? run_new_sample(options.folder, options.sample, console)
             : empty->count() > 0    ? run_new_empty(options.folder, options.level, console)
                                     : run_new(options.folder, options.model, options.space, console);
  });
}

int run(int argc, char** argv) {
  const Console console{std::cout, std::cerr};
  CLI::App app("Skulk's command line: make, check, bake, play and ship projects.", "skulk");
  app.set_version_flag("--version", "skulk " SKULK_VERSION);
  app.allow_windows_style_options(false);  // or /games/village would be an option
  app.require_subcommand(1);
  int status = exit_fine;

  NewOptions making;
  add_new_command(app, making, status, console);

  PlaceOptions placing;
  CLI::App& place = *app.add_subcommand("place", "Put a prefab into a level, unless it is there");
  add_place_options(place, placing);
  place.final_callback([&] { status = run_place(placing, console); });

  Path folder;
  CLI::App& reimport = *app.add_subcommand("reimport", "Update the models whose source files have changed");
  reimport.add_option("project", folder, "A project")->required()->type_name("");
  reimport.final_callback([&] { status = run_reimport(folder, console); });

  std::vector<Path> paths;
  CLI::App& check = *app.add_subcommand("check", "Report every problem in projects or single files");
  check.add_option("path", paths, "Projects or files")->required()->type_name("");
  check.final_callback([&] { status = run_check(paths, console); });

  CLI::App& format =
      *app.add_subcommand("format", "Load and save in place; a valid, current file keeps its bytes");
  format.add_option("path", paths, "Projects or files")->required()->type_name("");
  format.final_callback([&] { status = run_format(paths, console); });

  CLI::App& convert =
      *app.add_subcommand("convert", "Rewrite BehaviorTree.CPP 3 files as version 4, in place");
  convert.add_option("path", paths, "Projects or files")->required()->type_name("");
  convert.final_callback([&] { status = run_convert(paths, console); });

  MergeFiles merging;
  CLI::App& merge =
      *app.add_subcommand("merge", "Merge two branches' changes to a file, as git's merge driver");
  add_merge_options(merge, merging);
  merge.final_callback([&] { status = run_merge(merging, console); });

  DryRunOptions dry;
  CLI::App& dry_run = *app.add_subcommand("dry-run", "Step a tree or a chart, with stubs and no level");
  add_dry_run_options(dry_run, dry);
  dry_run.final_callback([&] { status = run_dry_run(dry, console); });

  PlayOptions options;
  Path file;
  CLI::App& bake = *app.add_subcommand("bake", "Bake a navmesh");
  add_bake_options(bake, options.source);
  bake.add_option("--out", file, "Write it as RecastDemo's tile-set file")
      ->check(safe_to_write())
      ->type_name("FILE.bin");
  bake.add_flag("--json", options.json, "Print the figures as JSON");
  bake.final_callback([&] { status = run_bake(options.source, file, options.json, console); });

  CLI::App& path = *app.add_subcommand("path", "Find paths between pairs of points");
  add_bake_options(path, options.source);
  path.add_option("--pairs", file, "A table with the columns from_x to to_z")
      ->required()
      ->type_name("FILE.csv");
  path.add_option("--archetype", options.source.archetype,
                  "Who walks: its profile, area costs and doors count")
      ->type_name("ID");
  path.final_callback([&] { status = run_path(options.source, file, console); });

  CLI::App& play = *app.add_subcommand("play", "Run a level without a window");
  add_play_options(play, options);
  play.final_callback([&] { status = run_play(options, console); });

  AnalysisCommands analyses(app, console, status);

  PoseOptions posing;
  CLI::App& pose =
      *app.add_subcommand("pose", "Print where a character's joints are in a clip, or in a blend of clips");
  add_pose_options(pose, posing);
  pose.final_callback([&] { status = run_pose(posing, console); });

  ShippingCommands shipping(app, console, status);
  AttachOptions attaching;
  add_attach_command(app, attaching, console, status);

  app.add_subcommand("reference", "Print every type, node and function as Markdown")->final_callback([&] {
    console.out << reference_page(NodeLibrary());
  });

  add_completion_command(app, console.out);
  add_examples(app);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_fine : exit_usage;
  }
  return status;
}

}  // namespace
}  // namespace skulk

int main(int argc, char** argv) {
  skulk::prepare_console();
  try {
    if (argc == 4 && argv[1] == skulk::importer_argument) return skulk::serve_import(argv[2], argv[3]);
    return skulk::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "skulk: error: " << error.what() << '\n';
    return skulk::exit_problem;
  }
}
