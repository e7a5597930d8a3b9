#pragma once

#include "editors/analysis/stealth/sneak.h"
#include "editors/model/base/overlay.h"
#include "editors/model/level/level_session.h"

namespace skulk {

/// Runs the sneak solver in the background, and shows what it found.
class SneakController {
 public:
  SneakController(LevelSession& level, const NodeLibrary& library);

  void search(Vec3 from, Vec3 to);
  /// Repeats the search between the same two spots.
  void search_again() { search(ends_->first, ends_->second); }
  /// Also cancels a search.
  void clear();
  void poll();

  [[nodiscard]] bool has_ends() const { return ends_.has_value(); }
  [[nodiscard]] bool is_busy() const { return is_wanted_ || job_.is_running(); }
  /// Null unless a search is running.
  [[nodiscard]] const Progress* progress() const { return job_.progress(); }
  [[nodiscard]] const std::optional<Result<SneakResult>>& result() const { return result_; }
  /// Null unless a route was found.
  [[nodiscard]] const SneakWay* way() const {
    return result_ && *result_ && (*result_)->way ? &*(*result_)->way : nullptr;
  }
  /// Whether the project has been edited since the search began.
  [[nodiscard]] bool is_outdated() const { return is_outdated_; }

  SneakLimits limits;
  Signal<> changed;

 private:
  void draw(Overlay& overlay) const;

  LevelSession& level_;
  const NodeLibrary& library_;
  std::optional<std::pair<Vec3, Vec3>> ends_;
  bool is_wanted_ = false;
  bool is_outdated_ = false;
  std::optional<Result<SneakResult>> result_;
  std::vector<Subscription> subscriptions_;
  Job<Result<SneakResult>> job_;
};

}  // namespace skulk
