#pragma once

#include "editors/workbench/level/level_session.h"
#include "editors/workbench/level/overlay.h"

namespace skulk {

/// How a level's actors look, and where they are now. Make a new one after any change.
class Figures {
 public:
  explicit Figures(const LevelSession& level)
      : level_(level), archetypes_(level.project, archetypes_of(level.project)) {}

  /// Nothing for an element that is not an actor.
  [[nodiscard]] std::optional<Figure> of(Handle object) const;
  /// At the origin. An unknown archetype has the default look.
  [[nodiscard]] Figure of(const ActorType& type, std::string_view archetype) const;

 private:
  const LevelSession& level_;
  IdIndex archetypes_;
};

}  // namespace skulk
