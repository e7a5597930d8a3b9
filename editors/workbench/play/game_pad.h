#pragma once

#include <set>

#include "editors/workbench/level/pointer.h"
#include "editors/workbench/play/play_control.h"

namespace skulk {

/// Turns keys and buttons into the player's inputs, by the project's bindings.
class GamePad {
 public:
  GamePad(const LevelSession& level, PlayControl& play) : level_(level), play_(play) {}

  /// `key` is as an input names it, or one of the four that move. False if it means nothing to the player.
  bool set_key(std::string_view key, bool is_down, const Ray& pointer);
  [[nodiscard]] bool is_bound(std::string_view key) const;
  void release_all();

 private:
  [[nodiscard]] std::vector<std::string> inputs_on(std::string_view key) const;
  [[nodiscard]] Vec3 direction() const;

  const LevelSession& level_;
  PlayControl& play_;
  std::set<std::string> held_;
};

}  // namespace skulk
