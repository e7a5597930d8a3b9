#include "editors/model/play/player_view.h"

#include "editors/model/level/shot_preview.h"

namespace skulk {

void PlayerView::update(const World& world) {
  level_.is_in_game = is_wanted && world.loaded_level().lookup->player != no_index;
  if (level_.is_in_game && !editing_camera_) editing_camera_ = level_.camera;
}

void PlayerView::follow(const World& world) {
  if (level_.is_in_game) level_.camera = camera_for(world.state().camera.shot, level_.camera.size);
}

void PlayerView::restore() {
  leave();
  if (const auto camera = std::exchange(editing_camera_, std::nullopt)) {
    const Vec2 size = std::exchange(level_.camera, *camera).size;
    level_.camera.resize(size);
  }
}

}  // namespace skulk
