#pragma once

#include "core/schema/type.h"

// The declarations of project.skulk and tables/archetypes.csv.
namespace skulk {

inline constexpr int format_version = 1;

struct NavProfileType : TypeDecl {
  NavProfileType()
      : TypeDecl({.tag = "navmesh",
                  .label = "Navmesh profile",
                  .icon = "navmesh",
                  .colour = Colour{0x35b8e0},
                  .help = "The size of agent that a navmesh is baked for, and how finely."}) {}

  prop::Id id{this, "id", {.fallback = "default", .help = "The profile's name."}};
  prop::Number cell_size{
      this,
      "cell_size",
      {.fallback = "0.2",
       .unit = "m",
       .min = 0.01,
       .max = 10,
       .help = "Width of the cells that geometry is sampled in. Half the agent radius suits most levels."}};
  prop::Number cell_height{
      this,
      "cell_height",
      {.fallback = "0.2", .unit = "m", .min = 0.01, .max = 10, .help = "Height of those cells."}};
  prop::Number agent_radius{this,
                            "agent_radius",
                            {.fallback = "0.4",
                             .unit = "m",
                             .min = 0,
                             .max = 50,
                             .help = "How far the navmesh keeps from walls and drops."}};
  prop::Number agent_height{this,
                            "agent_height",
                            {.fallback = "2",
                             .unit = "m",
                             .min = 0.05,
                             .max = 100,
                             .help = "The headroom that walkable ground needs."}};
  prop::Number agent_climb{this,
                           "agent_climb",
                           {.fallback = "0.4",
                            .unit = "m",
                            .min = 0,
                            .max = 50,
                            .help = "The highest step that can be walked up."}};
  prop::Number agent_slope{
      this,
      "agent_slope",
      {.fallback = "45", .unit = "°", .min = 0, .max = 89, .help = "The steepest walkable slope."}};
  prop::Flag drop_buried{
      this, "drop_buried", {.fallback = "true", .help = "Leaves out the islands that lie inside solids."}};
};
inline const NavProfileType nav_profile_type;

inline PropertyFacts area_cost_facts() {
  return {.fallback = "1",
          .unit = "×",
          .min = 0.1,
          .max = 1000,
          .choices = {"forbidden"},
          .help = "How many metres of plain ground a metre here is worth."};
}

struct CostType : TypeDecl {
  CostType()
      : TypeDecl({.tag = "cost",
                  .label = "Cost",
                  .icon = "archetype",
                  .help = "What an area type costs one archetype."}) {}
  prop::Archetype archetype{this, "archetype", {.required = true, .help = "Who pays it."}};
  prop::Amount value{this, "value", area_cost_facts()};
};
inline const CostType cost_type;

struct AreaKindType : TypeDecl {
  AreaKindType()
      : TypeDecl({.tag = "area-type",
                  .label = "Area type",
                  .icon = "area",
                  .colour = Colour{0x45cdb0},
                  .children = {&cost_type},
                  .help = "A kind of ground, such as water or a road. Paths prefer what is cheap."}) {}
  prop::Id id{this, "id", {.required = true, .help = "The name that areas and links use."}};
  prop::Tint colour{this, "colour", {.fallback = "#45cdb0", .help = "Its colour on the navmesh."}};
  prop::Amount cost{this, "cost", area_cost_facts()};
};
inline const AreaKindType area_kind_type;

struct ProjectType : TypeDecl {
  ProjectType()
      : TypeDecl({.tag = "project",
                  .label = "Project",
                  .icon = "settings",
                  .children = {&nav_profile_type, &area_kind_type},
                  .help = "The top element of project.skulk."}) {}

  prop::Level start{
      this, "start", {.fallback = "main", .help = "The level that opens first, and that commands use."}};
};
inline const ProjectType project_type;

/// A column, or an agent's or a spawner's attribute, that starts with this sets the key that it names.
inline constexpr std::string_view key_override_prefix = "key.";

/// The most parents, and parents' parents, that an archetype inherits from.
inline constexpr std::size_t max_generations = 32;

/// The columns that a placed agent can override.
class BodyProperties {
  TypeDecl* owner_;

 public:
  explicit BodyProperties(TypeDecl* owner) : owner_(owner) {}
  prop::Number speed{
      owner_, "speed", {.fallback = "2", .unit = "m/s", .min = 0, .max = 100, .help = "Walking speed."}};
  prop::Number acceleration{owner_,
                            "acceleration",
                            {.fallback = "8",
                             .unit = "m/s²",
                             .min = 0.01,
                             .max = 10'000,
                             .help = "How quickly it speeds up and brakes."}};
  prop::Number turn_rate{
      owner_,
      "turn_rate",
      {.fallback = "360", .unit = "°/s", .min = 1, .max = 100'000, .help = "How quickly it turns."}};
  prop::Number radius{
      owner_,
      "radius",
      {.fallback = "0.4", .unit = "m", .min = 0.01, .max = 50, .help = "Half the width of its body."}};
  prop::Number height{owner_,
                      "height",
                      {.fallback = "1.8",
                       .unit = "m",
                       .min = 0.02,
                       .max = 100,
                       .help = "The height of its body. Its eyes are near the top."}};
  prop::Tint colour{owner_, "colour", {.fallback = "#e8785a", .help = "Its colour in the viewport."}};
  prop::File animation{owner_,
                       "animation",
                       {.of = "animations", .help = "Its character. Without one, it is drawn as a pawn."}};
  prop::Member wears{
      owner_, "wears", {.of = "extra", .help = "The extras of its animation to show, with + between them."}};
};

struct ArchetypeType : TypeDecl {
  ArchetypeType()
      : TypeDecl({.tag = "row",
                  .label = "Archetype",
                  .icon = "archetype",
                  .colour = Colour{0xe8785a},
                  .help = "A kind of agent: one row of tables/archetypes.csv."}) {}

  prop::Id id{this, "id", {.required = true, .help = "The name that agents use."}};
  prop::Archetype parent{
      this, "parent", {.help = "The archetype that gives it the values that it leaves blank."}};
  prop::File tree{
      this,
      "tree",
      {.of = "behaviours", .help = "Its behaviour tree. With a chart too, it runs in every state."}};
  prop::File chart{
      this,
      "chart",
      {.of = "behaviours", .help = "Its state chart. With neither that nor a tree, it stands still."}};
  BodyProperties body{this};
  prop::Setting navmesh{
      this, "navmesh", {.of = "navmesh", .help = "The navmesh profile that it walks on, if not the first."}};
};
inline const ArchetypeType archetype_type;

inline const TypeDecl archetype_table_type{{.tag = "table",
                                            .label = "Archetypes",
                                            .icon = "table",
                                            .children = {&archetype_type},
                                            .help = "The kinds of agent in this project."}};

}  // namespace skulk
