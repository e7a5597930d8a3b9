#pragma once

#include "editors/analysis/recording/play_session.h"
#include "editors/model/level/level_session.h"

namespace skulk {

/// Hands the viewport's camera and keys to the player, and keeps LevelSession::is_in_game up to date.
class PlayerView {
 public:
  explicit PlayerView(LevelSession& level) : level_(level) {}

  /// Enters the game if that is wanted and the world has a player, and else leaves it.
  void update(const World& world);
  /// Looks through the game's camera, while in the game.
  void follow(const World& world);
  /// Leaves the game. The camera stays where the game had it.
  void leave() { level_.is_in_game = is_wanted = false; }
  /// Leaves, and puts the camera back where the designer had it.
  void restore();

  bool is_wanted = false;

 private:
  LevelSession& level_;
  std::optional<Camera> editing_camera_;
};

}  // namespace skulk
