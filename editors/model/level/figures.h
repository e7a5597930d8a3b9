#pragma once

#include "core/assets/level_types.h"
#include "editors/model/base/overlay.h"
#include "editors/model/level/level_session.h"

namespace skulk {

/// How a level's actors look, and where they are now. Make a new one after any change.
class Figures {
 public:
  explicit Figures(const LevelSession& level) : level_(level), archetypes_(level.project) {}

  /// Nothing for an element that is not an actor. An actor that has left Play has zero height.
  [[nodiscard]] std::optional<Figure> of(Handle object) const;
  /// An archetype's figure at the origin. An unknown archetype has the default look.
  [[nodiscard]] Figure of(const ActorType& type, std::string_view archetype) const;

  /// In Play, poses the figures nearest to the camera, within a budget for each frame. Further ones use a
  /// static mesh, and the furthest become pawns.
  void dress(Overlay& overlay, const Camera& camera) const;

  [[nodiscard]] Figure in_play(Index agent) const;

 private:
  [[nodiscard]] const Costume& costume_of(Handle holder) const;

  const LevelSession& level_;
  Archetypes archetypes_;
  mutable std::unordered_map<Handle, Costume> costumes_;
  mutable std::unordered_map<Handle, std::shared_ptr<const Character>> characters_;
};

/// Whether an agent is alive and visible, or its body still lies where it fell.
bool is_shown(const State& state, Index agent);

/// The solids that are carried in Play, or by a track that is being scrubbed, where they are now.
std::map<Handle, LevelScene::Shape> carried_shapes(const LevelSession& level);

/// Where an object that has a position is: in Play, perhaps on a socket.
Vec3 shown_position(const LevelSession& level, Handle object);

}  // namespace skulk
