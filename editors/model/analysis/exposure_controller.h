#pragma once

#include "editors/analysis/stealth/exposure.h"
#include "editors/model/base/overlay.h"
#include "editors/model/level/level_session.h"

namespace skulk {

/// Keeps a level's exposure map up to date in the background while it is shown, even during a drag.
class ExposureController {
 public:
  ExposureController(LevelSession& level, const NodeLibrary& library);

  void show(bool is_shown);
  void set_crouched(bool is_crouched);
  /// Shows one frame of the patrol cycle. With no frame, shows the whole cycle.
  void show_frame(std::optional<std::size_t> frame);
  void poll();

  [[nodiscard]] bool is_shown() const { return is_shown_; }
  [[nodiscard]] bool is_crouched() const { return is_crouched_; }
  [[nodiscard]] std::optional<std::size_t> frame() const { return frame_; }
  [[nodiscard]] bool is_busy() const { return job_.is_running() || (is_shown_ && is_stale_); }
  /// The latest finished map, or null.
  [[nodiscard]] const ExposureMap* map() const { return map_ ? &*map_ : nullptr; }
  /// Why the map could not be updated.
  [[nodiscard]] const std::string& error() const { return error_; }

  Signal<> changed;

 private:
  void invalidate();
  void start();
  void tint();
  void draw(Overlay& overlay) const;

  LevelSession& level_;
  const NodeLibrary& library_;
  bool is_shown_ = false;
  bool is_crouched_ = false;
  bool is_stale_ = true;
  std::optional<std::size_t> frame_;
  std::optional<ExposureMap> map_;
  std::string error_;
  std::vector<std::optional<Vec3>> floors_;  ///< By spot.
  std::vector<Overlay::Shading> shadings_;
  std::vector<Subscription> subscriptions_;
  Job<Result<ExposureMap>> job_;
};

/// A function that any thread can call to load the open level as it is now. Fails if the level has an error
/// or no bake.
Result<std::function<Result<PlayablePtr>()>> level_loader_of(LevelSession& level, const NodeLibrary& library);

}  // namespace skulk
