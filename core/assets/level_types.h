#pragma once

#include <functional>

#include "core/assets/element.h"
#include "core/base/mesh.h"
#include "core/schema/route_mode.h"
#include "core/schema/type.h"

// The declarations of everything that a level can hold.
namespace skulk {

struct ObjectType : TypeDecl {
  using TypeDecl::TypeDecl;

  prop::Id id{this, "id", {.required = true, .help = "The name that other objects and scripts use."}};
};

struct PlacedType : ObjectType {
  using ObjectType::ObjectType;

  prop::Position position{
      this, "position", {.fallback = "0 0 0", .unit = "m", .help = "Where it is. Y is up."}};
  prop::Rotation rotation{
      this,
      "rotation",
      {.fallback = "0 0 0", .unit = "°", .help = "Turns about Z, then X, then Y. Unturned, it faces +Z."}};
};

/// Where solid objects get their triangles.
class MeshSource {
 public:
  virtual ~MeshSource() = default;

  /// Null while the file is loading, or if it cannot be read.
  virtual std::shared_ptr<const Mesh> model(const std::string& file) = 0;
  /// Objects that give the same key share one mesh.
  virtual std::shared_ptr<const Mesh> generated(const std::string& key,
                                                const std::function<Mesh()>& make) = 0;
};

/// An object that is drawn, baked into the navmesh, and stops rays.
struct SolidType : PlacedType {
  using PlacedType::PlacedType;

  [[nodiscard]] virtual Solid solid(const Element& object, MeshSource& meshes) const = 0;
};

struct BoxType : SolidType {
  BoxType()
      : SolidType({.tag = "box",
                   .label = "Box",
                   .icon = "box",
                   .shortcut = "B",
                   .colour = Colour{0xb4bcc8},
                   .help = "A floor, wall or obstacle. Its position is its centre."}) {}

  prop::Size size{this,
                  "size",
                  {.fallback = "1 1 1",
                   .unit = "m",
                   .min = 0.001,
                   .max = max_coordinate,
                   .help = "Width, height and depth."}};
  prop::Tint colour{this, "colour", {.fallback = "#9aa0a8", .help = "Its colour in the viewport."}};

  [[nodiscard]] Solid solid(const Element& box, MeshSource& meshes) const override {
    return {meshes.generated("cube", unit_cube), compose(box[position], box[rotation], box[size])};
  }
};
inline const BoxType box_type;

enum class UpAxis : std::uint8_t { y, z };

/// Turns a model whose up axis is `axis` so that it is Y.
inline Mat4 upright(UpAxis axis) {
  return {rotation_matrix({axis == UpAxis::z ? -90 : 0, 0, 0})};
}

struct MeshType : SolidType {
  MeshType()
      : SolidType({.tag = "mesh",
                   .label = "Mesh",
                   .icon = "mesh",
                   .colour = Colour{0xc7a6f0},
                   .help = "Geometry from a model file."}) {}

  prop::Scale scale{
      this,
      "scale",
      {.fallback = "1", .min = -10'000, .max = 10'000, .help = "Metres for each unit of the file."}};
  prop::File file{
      this, "file", {.of = "models", .required = true, .help = "The model, relative to the project."}};
  prop::Choice<UpAxis> up_axis{
      this, "up", {.fallback = "y", .choices = {"y", "z"}, .help = "Which of the file's axes points up."}};

  [[nodiscard]] Solid solid(const Element& mesh, MeshSource& meshes) const override {
    return {meshes.model(mesh[file]),
            compose(mesh[position], mesh[rotation], mesh[scale]) * upright(mesh[up_axis])};
  }
};
inline const MeshType mesh_type;

struct RoutePointType : TypeDecl {
  RoutePointType()
      : TypeDecl({.tag = "point",
                  .label = "Route point",
                  .icon = "point",
                  .colour = Colour{0xffc247},
                  .help = "A stop on a route."}) {}

  prop::Position position{
      this, "position", {.fallback = "0 0 0", .unit = "m", .help = "Where it is, on the ground."}};
  prop::Number wait{this,
                    "wait",
                    {.fallback = "0",
                     .unit = "s",
                     .min = 0,
                     .max = 86'400,
                     .help = "How long to stay. At zero, agents walk straight on."}};
};
inline const RoutePointType route_point_type;

struct RouteType : ObjectType {
  RouteType()
      : ObjectType({.tag = "route",
                    .label = "Route",
                    .icon = "route",
                    .shortcut = "P",
                    .colour = Colour{0xffc247},
                    .children = {&route_point_type},
                    .help = "A patrol. Agents find their own way from each point to the next."}) {}

  prop::Choice<RouteMode> mode{this,
                               "mode",
                               {.fallback = "loop",
                                .choices = {"loop", "ping-pong", "once"},
                                .help = "After the last point: go to the first, turn back, or stop."}};
};
inline const RouteType route_type;

enum class RouteStart : std::uint8_t { first, nearest };

/// What agents and the player have in common.
struct ActorType : PlacedType {
  using PlacedType::PlacedType;

  prop::Object route{this, "route", {.of = "route", .help = "The route that it patrols."}};
  prop::Choice<RouteStart> start{this,
                                 "start",
                                 {.fallback = "first",
                                  .choices = {"first", "nearest"},
                                  .help = "The point of its route that it walks to first."}};
};

struct AgentType : ActorType {
  AgentType()
      : ActorType({.tag = "agent",
                   .label = "Agent",
                   .icon = "agent",
                   .shortcut = "G",
                   .colour = Colour{0xf0805f},
                   .help = "A character that its archetype's brain controls."}) {}

  prop::Archetype archetype{this, "archetype", {.required = true, .help = "Its row in the archetype table."}};
};
inline const AgentType agent_type;

struct PlayerType : ActorType {
  PlayerType()
      : ActorType({.tag = "player",
                   .label = "Player",
                   .icon = "player",
                   .colour = Colour{0x5fd68a},
                   .help = "The player's stand-in. It walks its route, or stands."}) {}

  prop::Number speed{
      this, "speed", {.fallback = "3", .unit = "m/s", .min = 0, .max = 100, .help = "Walking speed."}};
};
inline const PlayerType player_type;

inline const PlacedType marker_type{{.tag = "marker",
                                     .label = "Marker",
                                     .icon = "marker",
                                     .shortcut = "M",
                                     .colour = Colour{0x58c7f3},
                                     .help = "A named spot that trees can send agents to."}};

inline const TypeDecl level_type{
    {.tag = "level",
     .label = "Level",
     .icon = "level",
     .children = {&box_type, &mesh_type, &route_type, &agent_type, &player_type, &marker_type},
     .help = "The top element of a level file."}};

}  // namespace skulk
