#pragma once

#include "core/bake/baker.h"
#include "core/base/signal.h"
#include "editors/workbench/level/route_legs.h"
#include "runtime/navigation/nav_surface.h"

namespace skulk {

/// An open level's navmesh, baked in the background, and the paths on it.
class LevelNavigation {
 public:
  struct Baked {
    Bake bake;
    std::shared_ptr<const NavMesh> mesh;
    NavSurface surface;
  };

  explicit LevelNavigation(const Project& project) : project_(project) {}

  /// Notes that the geometry or the settings have changed, and stops a bake of the old ones.
  void invalidate();
  /// Bakes only the tiles that have changed, unless `afresh`.
  void bake(std::vector<Solid> solids, const BakeSettings& settings, bool afresh);
  /// Leaves the navmesh out of date, and unwanted until the next change.
  void cancel();
  /// Takes in a finished bake.
  void poll();

  [[nodiscard]] bool up_to_date() const { return state_ == State::current; }
  /// Out of date, and no bake of the present geometry has been started.
  [[nodiscard]] bool wants_bake() const { return state_ == State::stale; }
  /// Null unless it is baking.
  [[nodiscard]] const Progress* progress() const { return job_ ? &job_->progress() : nullptr; }
  /// Why the last bake failed, if it did.
  [[nodiscard]] const std::string& error() const { return error_; }
  /// The last good bake, which may be out of date. Null before the first.
  [[nodiscard]] const std::shared_ptr<const Baked>& baked() const { return baked_; }
  [[nodiscard]] NavQuery* query() const { return query_.get(); }

  [[nodiscard]] const std::vector<Leg>& legs(Handle route) const;
  void forget_legs(Handle route) { legs_.erase(route); }

  Signal<> changed;

 private:
  enum class State : std::uint8_t { stale, baking, abandoned, current };

  const Project& project_;
  State state_ = State::stale;
  std::string error_;
  std::shared_ptr<const Baked> baked_;
  std::unique_ptr<NavQuery> query_;
  mutable std::unordered_map<Handle, std::vector<Leg>> legs_;
  std::unique_ptr<Job<Result<Baked>>> job_;
};

}  // namespace skulk
