#pragma once

#include "editors/model/level/level_session.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/level/scene_view.h"

namespace skulk {

struct ViewOptions {
  bool shows_navmesh = true;
  bool colours_islands = false;
  bool shows_links = true;  ///< Generated ones, and those of lifts.
  bool plays_sounds = true;
  std::size_t profile = 0;  ///< The profile whose navmesh is shown.
  Quality quality = Quality::automatic;
};

/// A view that keeps up with an open level's solids, and redraws when the level changes.
class LevelView : public SceneView {
 public:
  LevelView(LevelSession& level, const ViewOptions& options);

 protected:
  virtual void redraw() = 0;
  void showEvent(QShowEvent* event) override;
  /// Brings the solids that Play moves or hides up to date.
  void show_changed();

  LevelSession& level_;
  const ViewOptions& options_;
  Deferred redraw_later_{[this] {
    show_changed();
    if (isVisible()) redraw();
  }};

 private:
  std::map<Handle, LevelScene::Shape> changed_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
