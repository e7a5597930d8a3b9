#include "editors/qt/level/level_view.h"

#include "editors/model/level/game_view.h"

namespace skulk {

LevelView::LevelView(LevelSession& level, const ViewOptions& options) : level_(level), options_(options) {
  for (const auto& [object, shape] : level.scene.shapes()) set_shape(object, &shape);
  subscriptions_ = {level.view_changed.subscribe([this] { redraw_later_.request(); }),
                    level.scene.shape_changed.subscribe([this](Handle object) {
                      const auto found = level_.scene.shapes().find(object);
                      set_shape(object, found != level_.scene.shapes().end() ? &found->second : nullptr);
                      redraw_later_.request();
                    })};
}

void LevelView::showEvent(QShowEvent* event) {
  redraw_later_.request();
  SceneView::showEvent(event);
}

void LevelView::show_changed() {
  for (const auto& [object, moved] : std::exchange(changed_, changed_shapes(level_))) {
    if (const auto own = level_.scene.shapes().find(object);
        own != level_.scene.shapes().end() && !changed_.contains(object))
      set_shape(object, &own->second);
  }
  for (const auto& [object, moved] : changed_) set_shape(object, &moved);
}

}  // namespace skulk
