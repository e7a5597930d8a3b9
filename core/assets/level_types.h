#pragma once

#include "core/assets/building_types.h"
#include "core/assets/camera_types.h"
#include "core/assets/cinematics_types.h"
#include "core/assets/cover_types.h"
#include "core/assets/markup_types.h"
#include "core/assets/solid_types.h"

namespace skulk {

// A level, and the objects that hold other objects.

struct OverrideType : TypeDecl {
  OverrideType()
      : TypeDecl(
            {.tag = "override",
             .label = "Override",
             .icon = "prefab",
             .help =
                 "How one object of an instance differs from the prefab. Its other attributes replace the "
                 "object's, in the prefab's own space. If it has children, they replace the object's."}) {}
  prop::Text of{this, "of", {.required = true, .help = "The object's id in the prefab."}};
  prop::Flag removed{this,
                     "removed",
                     {.default_value = "false", .help = "Leaves the prefab's object out of this instance."}};
  prop::Integer child{
      this,
      "child",
      {.min = 0,
       .max = 1'000'000,
       .help = "Makes it an override of one child of the object, such as a point, counted from 1. Its own "
               "children are then added after that one, or at the start for 0."}};
};
SKULK_TYPE(OverrideType, override_type);

struct InstanceType : PlacedType {
  InstanceType()
      : PlacedType(
            {.tag = "instance",
             .label = "Prefab instance",
             .icon = "prefab",
             .colour = Colour{0x6fb1ff},
             .children = {&override_type},
             .help = "A copy of a prefab that follows its changes. Its objects are named instance/object.",
             .traits = {.can_ride = true, .holds_objects = true}}) {}
  prop::File prefab{
      this, "prefab", {.of = "prefabs", .required = true, .help = "The prefab, relative to the project."}};
  prop::Flag mirrored{
      this, "mirrored", {.default_value = "false", .help = "Swaps the prefab's left and right."}};
};
SKULK_TYPE(InstanceType, instance_type);

/// Every placeable object type in toolbar order, followed by `containers`. Register new object types here.
inline std::vector<const TypeDecl*> object_types_and(std::vector<const TypeDecl*> containers) {
  containers.insert(
      containers.begin(),
      {&box_type,         &ramp_type,       &stairs_type,       &cylinder_type,     &ball_type,
       &arch_type,        &wall_type,       &extrusion_type,    &room_type,         &roof_type,
       &terrain_type,     &mesh_type,       &route_type,        &agent_type,        &leash_type,
       &zone_type,        &spawner_type,    &rail_type,         &orbit_camera_type, &first_person_camera_type,
       &side_camera_type, &top_camera_type, &fixed_camera_type, &marker_type,       &player_type,
       &light_type,       &door_type,       &obstacle_type,     &loot_type,         &usable_type,
       &wire_type,        &mover_type,      &animated_type,     &sequence_type,     &checkpoint_type,
       &shadow_wall_type, &area_type,       &blocker_type,      &link_type,         &nav_seed_type,
       &cover_point_type, &cover_veto_type, &instance_type});
  return containers;
}

SKULK_TYPE(
    ObjectType, group_type,
    {.tag = "group",
     .label = "Group",
     .icon = "group",
     .children = object_types_and({&group_type}),
     .help = "Objects that are selected and moved together. Their positions stay in the level's space.",
     .traits = {.holds_objects = true}});

SKULK_TYPE(ObjectType, layer_type,
           {.tag = "layer",
            .label = "Layer",
            .icon = "layer",
            .children = object_types_and({&group_type}),
            .help = "Objects that are hidden or locked together.",
            .traits = {.holds_objects = true}});

inline bool holds_objects(const TypeDecl* type) {
  return traits_of(type).holds_objects;
}

struct LevelType : TypeDecl {
  LevelType()
      : TypeDecl({.tag = "level",
                  .label = "Level",
                  .icon = "level",
                  .children = object_types_and({&group_type, &layer_type}),
                  .help = "The top element of a level file."}) {}
  prop::Number daylight{this,
                        "daylight",
                        {.default_value = "1",
                         .min = 0,
                         .max = 1,
                         .help = "The strength of the sun and sky, from night to day."}};
  prop::Number start_hour{this,
                          "start_hour",
                          {.default_value = "12",
                           .min = 0,
                           .max = 24,
                           .help = "The time of day at which the level starts, for scripts that ask hour(). "
                                   "It does not change the light."}};
  prop::Number day_seconds{this,
                           "day_seconds",
                           {.default_value = "1440",
                            .unit = "s",
                            .min = 0,
                            .max = 1e6,
                            .help = "How long 24 hours of that clock take. At zero, it stands still."}};
  prop::File chart{
      this,
      "chart",
      {.of = "behaviours",
       .help = "A chart that directs the encounter. It hears each object's signals, as in crypt.done."}};
  prop::Number camera_distance{
      this,
      "camera_distance",
      {.default_value = "22",
       .unit = "m",
       .min = 2,
       .max = 500,
       .help = "How far the top-down camera is from the player, where the level has none of its own."}};
  prop::Level next{
      this,
      "next",
      {.help = "The level that follows this one. The player presses Enter to go on to it after winning."}};
  prop::Amount retries{this,
                       "retries",
                       {.default_value = "forever",
                        .min = 0,
                        .max = 1'000'000,
                        .choices = {"forever"},
                        .help = "How often a loss restarts from a checkpoint, before it is final."}};
  prop::Number abyss{
      this,
      "abyss",
      {.label = "Kill height",
       .unit = "m",
       .min = -max_coordinate,
       .max = max_coordinate,
       .help = "The height below which a falling body dies, if not 20 m under the lowest solid."}};
  prop::File navmesh{
      this,
      "navmesh",
      {.of = "navmeshes", .help = "A RecastDemo tile set to use for every profile, in place of baking."}};
};
SKULK_TYPE(LevelType, level_type);

SKULK_TYPE(TypeDecl, prefab_type,
           {.tag = "prefab",
            .label = "Prefab",
            .icon = "prefab",
            .children = object_types_and({&group_type}),
            .help = "The top element of a prefab file. It holds objects as a level does."});

}  // namespace skulk
