#pragma once

#include <QImage>

#include "editors/model/animation/animation_session.h"
#include "editors/qt/level/level_view.h"

namespace skulk {

/// Something that can be drawn at any of its moments, with no label, gizmo or other aid.
class Footage {
 public:
  Footage(std::string title, float seconds, float now)
      : title(std::move(title)), seconds(seconds), now(now) {}
  virtual ~Footage() = default;

  /// Goes to a moment. False while that waits for a bake or a model, and a failure if it cannot be shown.
  virtual Result<bool> seek(float time) = 0;
  /// Draws the moment of the last seek.
  virtual QImage draw(QSize size) = 0;

  const std::string title;
  const float seconds;  ///< Zero for a still.
  const float now;      ///< Where its playhead stood.
};

/// The selected sequence or rail, the run through the game's camera, and the view, as far as the level has
/// them. The level must outlive them.
std::vector<std::unique_ptr<Footage>> footage_of(OpenLevel& level, const ViewOptions& options);
/// What the preview plays. The session must outlive it.
std::unique_ptr<Footage> footage_of(AnimationSession& session);

}  // namespace skulk
