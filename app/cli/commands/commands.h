#pragma once

#include <map>
#include <ostream>

#include "editors/analysis/stealth/sneak.h"
#include "editors/analysis/study/study.h"
#include "editors/analysis/study/tuner.h"
#include "editors/compiler/brains/brain_compiler.h"
#include "editors/compiler/project/console.h"
#include "editors/compiler/project/project_files.h"
#include "editors/model/level/mesh_placement.h"

namespace skulk {

// What the command line does. Each command returns its exit status.

/// What was typed for a model's units and axes. The file's own stand for what was not.
struct ModelSpace {
  std::optional<double> scale;
  std::optional<UpAxis> up_axis;

  [[nodiscard]] ModelPlacement placement_of(const Path& file, const Model& model) const {
    return {.file = file,
            .scale = scale.value_or(model.declared_scale),
            .up_axis = up_axis.value_or(model.declared_up),
            .rotation = up_axis ? Vec3(0) : model.declared_rotation};
  }
};

/// A project's level, or a lone model or tile set, and how to bake it.
struct BakeSource {
  Path path;
  std::string level;  ///< Empty for the start level.
  ModelSpace space;   ///< Of a lone model.
  /// Navmesh profile overrides, by NavProfileType property name.
  std::map<std::string, std::string> profile;
  int threads = 0;
  std::string profile_id;  ///< The navmesh profile. Empty for the project's first.
  bool fresh = false;      ///< Ignores the tile cache on disk.
  std::string archetype;   ///< Whose profile, costs and doors count. Empty for one who opens doors.
};

struct PlayOptions {
  BakeSource source;
  double seconds = 0;
  std::optional<std::uint64_t> seed;
  Path trace;
  Path record;
  bool json = false;
};

/// Where the results of playtests go, besides the console.
struct TestOutputs {
  Path junit;
  Path report;
  bool lists_unused = false;  ///< Also lists the nodes, states and transitions that never ran.
};

struct TestOptions {
  Path path;  ///< A project, or one of its playtests.
  std::optional<SeedRange> seeds;
  Shard shard;
  std::vector<std::string> plots;
  std::vector<Sweep> sweeps;
  TestOutputs outputs;
  int threads = 0;
  bool shows_progress = false;
};

struct TuneOptions {
  Path path;  ///< A playtest.
  std::vector<TunedRange> ranges;
  std::optional<double> win_rate;  ///< Per cent.
  std::optional<double> seconds;
  std::optional<double> within;  ///< Points, or seconds.
  std::uint64_t first_seed = 1;
  bool applies = false;
  bool json = false;
  int threads = 0;
};

struct DiffOptions {
  Path before;  ///< A project, or one of its playtests.
  Path after;
  std::optional<SeedRange> seeds;
  std::string level;
  /// If set, simulates the level for this long instead of running the playtests.
  std::optional<double> seconds;
  int threads = 0;
  bool json = false;
};

struct WhyOptions {
  Path path;  ///< A project, or one of its playtests.
  std::string level;
  std::optional<std::uint64_t> seed;
  Path recording;
  std::string agent;
  double seconds = 0;
  std::string not_part;
  /// If set, asks why `agent` did not see this agent ("" means the player).
  std::optional<std::string> unseen;
  bool json = false;
};

struct SneakCommandOptions {
  BakeSource source;
  std::string from;  ///< An object's id, or a position. Empty for the player's start.
  std::string to;
  SneakLimits limits;
  Path save;
  bool json = false;
};

struct DryRunOptions {
  Path file;
  Stubs stubs;
  std::optional<std::uint64_t> ticks;
  std::vector<std::string> events;  ///< Event names, or delays such as "100ms".
};

struct PoseOptions {
  Path model;
  std::vector<std::string> clips;  ///< Each is "NAME" or "NAME=WEIGHT".
  double phase = 0;
  bool json = false;
};

int run_new(const Path& folder, const Path& model_file, const ModelSpace& space, Console console);
int run_new_sample(const Path& folder, const std::string& name, Console console);
/// Makes a project whose start level is empty, and has this name.
int run_new_empty(const Path& folder, const std::string& level, Console console);

struct PlaceOptions {
  Path project;
  std::string prefab;  ///< Relative to the project.
  std::string level;   ///< Blank for the start level.
  std::string id;      ///< Blank for the prefab's name.
};
/// Puts an instance of a prefab at a level's origin, unless the level has one. Makes the level if need be.
int run_place(const PlaceOptions& options, Console console);

/// Updates each model whose source has changed.
int run_reimport(const Path& folder, Console console);
int run_check(std::span<const Path> paths, Console console);
int run_format(std::span<const Path> paths, Console console);
int run_convert(std::span<const Path> paths, Console console);
int run_dry_run(const DryRunOptions& options, Console console);
int run_bake(const BakeSource& source, const Path& tile_set, bool json, Console console);
int run_path(const BakeSource& source, const Path& pairs, Console console);
int run_play(const PlayOptions& options, Console console);
int run_test(const TestOptions& options, Console console);
int run_join(std::span<const Path> reports, const TestOutputs& outputs, Console console);
int run_tune(const TuneOptions& options, Console console);
int run_diff(const DiffOptions& options, Console console);
int run_why(const WhyOptions& options, Console console);
int run_sneak(const SneakCommandOptions& options, Console console);
int run_pose(const PoseOptions& options, Console console);

}  // namespace skulk
