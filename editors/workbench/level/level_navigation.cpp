#include "editors/workbench/level/level_navigation.h"

#include "core/threads/thread_pool.h"

namespace skulk {

void LevelNavigation::invalidate() {
  if (state_ == State::stale) return;
  job_.reset();
  state_ = State::stale;
  error_.clear();
  changed();
}

void LevelNavigation::bake(std::vector<Solid> solids, const BakeSettings& settings, bool afresh) {
  job_.reset();
  job_ = std::make_unique<Job<Result<Baked>>>(
      [solids = std::move(solids), settings,
       earlier = afresh ? nullptr : baked_](Progress& progress) -> Result<Baked> {
        ThreadPool threads;
        const TileCache none;
        auto bake = bake_navmesh(solids, settings, threads, earlier ? earlier->bake.tiles : none, &progress);
        if (!bake) return tl::unexpected(bake.error());
        return NavMesh::create(bake->navmesh).map([&](const std::shared_ptr<const NavMesh>& mesh) {
          return Baked{std::move(*bake), mesh, surface_of(*mesh)};
        });
      });
  state_ = State::baking;
  error_.clear();
  changed();
}

void LevelNavigation::cancel() {
  if (state_ == State::current) return;
  job_.reset();
  state_ = State::abandoned;
  changed();
}

void LevelNavigation::poll() {
  if (!job_ || !job_->finished()) return;
  Result<Baked> result = std::exchange(job_, nullptr)->take();
  state_ = result ? State::current : State::abandoned;
  if (result) {
    baked_ = std::make_shared<Baked>(std::move(*result));
    query_ = std::make_unique<NavQuery>(baked_->mesh);
    legs_.clear();
  } else {
    error_ = result.error();
  }
  changed();
}

const std::vector<Leg>& LevelNavigation::legs(Handle route) const {
  const auto [entry, is_new] = legs_.try_emplace(route);
  if (is_new) entry->second = legs_of(project_, route, query());
  return entry->second;
}

}  // namespace skulk
