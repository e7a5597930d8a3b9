#include "editors/level/level_view.h"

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

}  // namespace skulk
