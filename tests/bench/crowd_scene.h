#pragma once

#include "core/base/files.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

enum class Scene : std::uint8_t { swarm, errands, patrols };
inline constexpr std::array scenes{Scene::swarm, Scene::errands, Scene::patrols};
inline constexpr std::array<std::string_view, 3> scene_names{"swarm", "errands", "patrols"};

/// The starter's rats or guards, with their own brains, senses and animation, in the town.
struct CrowdScene {
  /// Above 10,000 agents, there is one more town beside the others for each 10,000.
  static CrowdScene of(Scene scene, Index agents);

  /// Where one is sent, in order. A rat has no such places, and goes for the player.
  [[nodiscard]] std::span<const RoutePointDef> stops_of(Index agent) const;
  [[nodiscard]] const ActorDef& actor(Index agent) const {
    return loaded_level->definitions.actors[first + agent];
  }
  [[nodiscard]] const ArchetypeDef& archetype() const {
    return loaded_level->definitions.archetypes[actor(0).archetype];
  }

  Scene scene = Scene::swarm;
  Index agents = 0;
  Index first = 0;  ///< The row of the first of them.
  std::shared_ptr<const LoadedLevel> loaded_level;
};

/// The start level of the project in a folder.
std::shared_ptr<const LoadedLevel> level_of_project(const Path& project);

/// Staged from one of the samples.
std::shared_ptr<const LoadedLevel> level_of_sample(std::string_view name);

}  // namespace skulk
