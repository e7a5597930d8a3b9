#pragma once

#include "core/assets/level_types.h"
#include "editors/workbench/level/level_session.h"
#include "editors/workbench/level/overlay.h"

namespace skulk {

/// How a level's actors look, and where they are now. Make a new one after any change.
class Figures {
 public:
  explicit Figures(const LevelSession& level) : level_(level), archetypes_(level.project) {}

  /// Nothing for an element that is not an actor. One that has left Play has no height.
  [[nodiscard]] std::optional<Figure> of(Handle object) const;
  /// At the origin. An unknown archetype has the default look.
  [[nodiscard]] Figure of(const ActorType& type, std::string_view archetype) const;

  /// Those that spawners have made in Play, and that live.
  [[nodiscard]] std::vector<Figure> spawned() const;

 private:
  [[nodiscard]] Figure in_play(Index agent) const;

  const LevelSession& level_;
  Archetypes archetypes_;
};

}  // namespace skulk
