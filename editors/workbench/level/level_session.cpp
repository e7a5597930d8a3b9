#include "editors/workbench/level/level_session.h"

#include "editors/workbench/level/figures.h"
#include "editors/workbench/level/level_geometry.h"

namespace skulk {

LevelSession::LevelSession(const Project& project, History& history, Selection& selection,
                           ModelLibrary& models, Handle root, std::uint64_t seed)
    : project(project),
      history(history),
      selection(selection),
      models(models),
      root(root),
      scene(project, root, models),
      navigation(project),
      random{seed},
      settings_(bake_settings(first_nav_profile(project))),
      subscriptions_{history.changed.subscribe(
                         [this](const Changes& changes, ChangeCause /*cause*/) { follow(changes); }),
                     scene.geometry_changed.subscribe([this] { navigation.invalidate(); }),
                     navigation.changed.subscribe([this] { view_changed(); }),
                     selection.changed.subscribe([this] { view_changed(); })} {}

void LevelSession::follow(const Changes& changes) {
  for (const Change& change : changes) {
    navigation.forget_legs(change.handle);
    if (change.after) navigation.forget_legs(change.after->parent);
  }
  scene.apply(changes);
  const BakeSettings settings = bake_settings(first_nav_profile(project));
  if (std::exchange(settings_, settings) != settings) navigation.invalidate();
  view_changed();
}

void LevelSession::bake(bool afresh) {
  navigation.bake(solids_of(project, root, models), settings_, afresh);
}

void LevelSession::frame_selection() {
  Bounds bounds;
  const Figures figures(*this);
  for (const Handle handle : selected()) {
    if (const auto figure = figures.of(handle)) {
      bounds.add(figure->position);
      bounds.add(figure->position + up * figure->height);
    } else {
      bounds.add(scene.bounds_of(handle));
    }
  }
  camera.frame(bounds.empty() ? scene.bounds_of(root) : bounds);
  view_changed();
}

}  // namespace skulk
