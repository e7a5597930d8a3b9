#pragma once

#include <map>
#include <ostream>

#include "editors/workbench/compile/brain_compiler.h"
#include "editors/workbench/level/mesh_placement.h"
#include "editors/workbench/project/project_files.h"

namespace skulk {

// What the command line does. Each command returns its exit status.

inline constexpr int exit_fine = 0;
inline constexpr int exit_problem = 1;
inline constexpr int exit_usage = 2;

struct Console {
  std::ostream& out;
  std::ostream& errors;
};

/// A project's level, or a lone model or tile set, and how to bake it.
struct BakeSource {
  Path path;
  std::string level;  ///< Empty for the start level.
  double scale = 1;
  UpAxis up_axis = UpAxis::y;
  std::map<std::string, std::string> profile;  ///< Overrides, by the names that NavProfileType declares.
  int threads = 0;
  std::string profile_id;  ///< Empty for the first.
  bool fresh = false;      ///< Uses none of the tiles that are stored.
};

struct PlayOptions {
  BakeSource source;
  double seconds = 0;
  std::uint64_t seed = 1;
  Path trace;
  bool json = false;
};

struct TestOptions {
  Path path;  ///< A project, or one of its playtests.
  std::optional<std::uint64_t> first_seed;
  std::size_t seeds = 1;
  Path junit;
  int threads = 0;
};

struct DryRunOptions {
  Path file;
  Stubs stubs;
  std::optional<std::uint64_t> ticks;
  std::vector<std::string> events;  ///< Or times to let pass, such as "100ms".
};

struct PoseOptions {
  Path model;
  std::vector<std::string> clips;  ///< Each a name, perhaps with "=WEIGHT" after it.
  double phase = 0;
  bool json = false;
};

int run_new(const Path& folder, const std::optional<ModelPlacement>& placement, Console console);
int run_check(std::span<const Path> paths, Console console);
int run_format(std::span<const Path> paths, Console console);
int run_convert(std::span<const Path> paths, Console console);
int run_dry_run(const DryRunOptions& options, Console console);
int run_bake(const BakeSource& source, const Path& tile_set, bool json, Console console);
int run_path(const BakeSource& source, const Path& pairs, Console console);
int run_play(const PlayOptions& options, Console console);
int run_test(const TestOptions& options, Console console);
int run_pose(const PoseOptions& options, Console console);

}  // namespace skulk
