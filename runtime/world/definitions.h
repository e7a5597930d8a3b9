#pragma once

#include <string>
#include <vector>

#include "core/base/mesh.h"
#include "core/base/nav_data.h"
#include "core/schema/route_mode.h"
#include "runtime/behaviour/program.h"

// The runtime's only input: immutable, free of pointers, and serialisable with to_bytes. Everything is sorted
// by id, so the order in the files has no effect.
namespace skulk {

struct ArchetypeDef {
  std::string id;
  Index tree = no_index;
  float speed = 0;         ///< m/s
  float acceleration = 0;  ///< m/s²
  float turn_rate = 0;     ///< °/s
  float radius = 0;
  float height = 0;
  Colour colour{};
  SKULK_FIELDS(id, tree, speed, acceleration, turn_rate, radius, height, colour)
};

struct RoutePointDef {
  Vec3 position{};
  float wait = 0;  ///< Seconds.
  SKULK_FIELDS(position, wait)
};

struct RouteDef {
  std::string id;
  RouteMode mode = RouteMode::loop;
  std::vector<RoutePointDef> points;
  SKULK_FIELDS(id, mode, points)
};

/// An agent or player that is there from the start.
struct ActorDef {
  std::string id;
  Index archetype = 0;
  Vec3 position{};
  float yaw = 0;
  Index route = no_index;
  Index first_point = 0;
  std::uint8_t is_player = 0;
  SKULK_FIELDS(id, archetype, position, yaw, route, first_point, is_player)
};

enum class Meaning : std::uint8_t { none, place, actor, route };

/// A text that scripts use, and the object in the level that has it as its id.
struct TextDef {
  std::string text;
  Meaning meaning = Meaning::none;
  Index index = no_index;  ///< Of the actor or route.
  Vec3 position{};         ///< Of the place.
  SKULK_FIELDS(text, meaning, index, position)
};

struct SolidDef {
  Index mesh = 0;
  Mat4 transform{1};
  SKULK_FIELDS(mesh, transform)
};

struct Definitions {
  std::vector<ArchetypeDef> archetypes;
  std::vector<ActorDef> actors;
  std::vector<RouteDef> routes;
  std::vector<TreeDef> trees;
  std::vector<Op> code;
  std::vector<Value> constants;
  std::vector<TextDef> texts;
  std::vector<std::string> node_types;  ///< By name, so that the order of registration is free to change.
  std::vector<std::string> functions;
  std::vector<Mesh> meshes;
  std::vector<SolidDef> solids;
  NavData navmesh;
  SKULK_FIELDS(archetypes, actors, routes, trees, code, constants, texts, node_types, functions, meshes,
               solids, navmesh)
};

}  // namespace skulk
