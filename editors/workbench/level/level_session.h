#pragma once

#include "core/base/random.h"
#include "editors/workbench/level/camera.h"
#include "editors/workbench/level/level_navigation.h"
#include "editors/workbench/level/level_scene.h"
#include "editors/workbench/level/model_library.h"
#include "editors/workbench/selection.h"

namespace skulk {

class PlaySession;

struct Snapping {
  bool enabled = true;
  float grid = 0.25F;  ///< Metres.
  float angle = 15;    ///< Degrees.
};

/// An open level: all that its tools and its viewport work with.
class LevelSession {
 public:
  LevelSession(const Project& project, History& history, Selection& selection, ModelLibrary& models,
               Handle root, std::uint64_t seed);

  /// Starts a bake of the geometry as it is now.
  void bake(bool afresh);
  /// Points the camera at the selection, or else at the whole level.
  void frame_selection();
  [[nodiscard]] std::vector<Handle> selected() const { return selection.topmost_in(root); }

  const Project& project;
  History& history;
  Selection& selection;
  ModelLibrary& models;
  const Handle root;

  LevelScene scene;
  LevelNavigation navigation;
  Camera camera;
  Snapping snapping;
  Random random;                      ///< For new ids.
  const PlaySession* play = nullptr;  ///< While it is set, actors are shown where they have got to.

  /// Something that the viewport shows has changed.
  Signal<> view_changed;

 private:
  void follow(const Changes& changes);

  BakeSettings settings_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
