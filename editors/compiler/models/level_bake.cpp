#include "editors/compiler/models/level_bake.h"

#include <chrono>
#include <iostream>

#include "core/assets/level_types.h"
#include "core/bake/stored_tiles.h"
#include "core/bake/tile_set_file.h"
#include "core/platform/process.h"
#include "editors/compiler/models/level_geometry.h"

namespace skulk {

namespace {

Result<Bake> load_tile_set(const BakeOrder& order) {
  return read_file(order.tile_set, max_model_bytes)
      .and_then(read_tile_set)
      .map_error([&](const std::string& why) {
        return fmt::format("{} cannot be used: {}", in_quotes(order.tile_set.filename().string()), why);
      })
      .map([&](NavData navmesh) {
        navmesh.links.insert(navmesh.links.end(), order.input.links.begin(), order.input.links.end());
        navmesh.cover = order.input.cover;
        return Bake{std::move(navmesh)};
      });
}

/// Stores a long bake's tiles as they come, so that one which is killed or cancelled need not start again. If
/// no window shows its progress, a terminal does.
class BakeWatcher {
 public:
  BakeWatcher(const Path* file, bool is_watched)
      : file_(file), shows_progress_(!is_watched && errors_go_to_terminal()) {}
  ~BakeWatcher() {
    if (shown_ > 0) std::cerr << '\r' << std::string(shown_, ' ') << '\r';
  }

  void operator()(const Progress& progress, const std::function<TileCache()>& finished) {
    const Clock::time_point now = Clock::now();
    if (shows_progress_ && now >= next_showing_) {
      const std::string line =
          fmt::format("Baking the navmesh: {} of {} tiles", progress.done.load(), progress.total.load());
      shown_ = line.size();
      std::cerr << '\r' << line << std::flush;
      next_showing_ = now + std::chrono::milliseconds(250);
    }
    if (file_ == nullptr || now < next_storing_) return;
    write_stored_tiles(*file_, finished());
    // Storing then takes a fiftieth of the time at most.
    next_storing_ =
        Clock::now() + std::max<Clock::duration>(std::chrono::seconds(2), 50 * (Clock::now() - now));
  }

 private:
  using Clock = std::chrono::steady_clock;

  const Path* file_;
  bool shows_progress_;
  std::size_t shown_ = 0;
  Clock::time_point next_showing_ = Clock::now() + std::chrono::seconds(1);
  Clock::time_point next_storing_ = next_showing_;
};

Result<Bake> bake_profile(const BakeOrder& order, std::size_t profile, ParallelFor& threads,
                          const BakedLevel& earlier, Progress* progress) {
  constexpr double quick_edit = 0.1;
  const bool is_first = profile >= earlier.size();
  const bool has_file = profile < order.stored_tiles.size();
  const TileCache stored = order.reuses_tiles && is_first && has_file
                               ? read_stored_tiles(order.stored_tiles[profile])
                               : TileCache();

  BakeWatcher watcher(
      has_file && std::isfinite(order.seconds_worth_storing) ? &order.stored_tiles[profile] : nullptr,
      progress != nullptr);
  auto bake = bake_navmesh(order.input, order.profiles[profile], threads,
                           order.reuses_tiles && !is_first ? earlier[profile].bake.tiles : stored, progress,
                           std::ref(watcher));
  if (bake && has_file && bake->tiles_rebuilt > 0 && bake->seconds >= order.seconds_worth_storing &&
      (is_first || bake->seconds > quick_edit))
    write_stored_tiles(order.stored_tiles[profile], bake->tiles);
  return bake;
}

}  // namespace

BakeOrder bake_order_for(const Project& project, Handle level, GeometrySource& source) {
  BakeOrder order;
  order.input = bake_input_of(project, level, source, &order.owners);
  for (const Element& profile : nav_profiles(project)) {
    if (order.profiles.size() == max_nav_profiles) break;
    if (project.document(project_file) != nullptr)
      order.stored_tiles.push_back(
          stored_tiles_file(project.folder(), project.document_of(level).path, order.profiles.size()));
    order.profiles.push_back(bake_settings(profile, &project));
  }
  if (const auto file = project[level].given(level_type.navmesh)) order.tile_set = project.folder() / *file;
  return order;
}

Result<BakedLevel> bake_level(const BakeOrder& order, ParallelFor& threads, const BakedLevel& earlier,
                              Progress* progress) {
  BakedLevel baked;
  for (std::size_t profile = 0; profile < order.profiles.size(); ++profile) {
    auto bake = order.tile_set.empty() ? bake_profile(order, profile, threads, earlier, progress)
                                       : load_tile_set(order);
    if (!bake) return tl::unexpected(bake.error());
    auto mesh = NavMesh::create(bake->navmesh);
    if (!mesh) return tl::unexpected(mesh.error());
    baked.push_back({std::move(*bake), std::move(*mesh)});
  }
  return baked;
}

void report_warnings(Report& report, Handle level, const BakedLevel& baked) {
  constexpr std::size_t most = 10;
  for (const BakedProfile& profile : baked) {
    const std::span<const std::string> warnings = profile.bake.warnings;
    for (const std::string& warning : warnings.first(std::min(warnings.size(), most)))
      report.add(Severity::warning, level, warning);
  }
}

std::vector<NavQuery> queries_on(const BakedLevel& baked) {
  std::vector<NavQuery> queries;
  queries.reserve(baked.size());
  for (const BakedProfile& profile : baked) {
    const auto cast = [level = profile.bake.level](const Ray& ray, float reach) {
      return level->cast(ray, reach);
    };
    queries.emplace_back(profile.mesh, profile.bake.level ? SolidRay(cast) : SolidRay());
  }
  return queries;
}

std::vector<NavData> navmeshes_of(const BakedLevel& baked) {
  std::vector<NavData> navmeshes;
  for (const BakedProfile& profile : baked) navmeshes.push_back(profile.bake.navmesh);
  return navmeshes;
}

}  // namespace skulk
