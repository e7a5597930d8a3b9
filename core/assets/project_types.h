#pragma once

#include "core/assets/combat_types.h"
#include "core/assets/movement_types.h"
#include "core/assets/rule_types.h"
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

  prop::Id id{this, "id", {.default_value = "default", .help = "The profile's name."}};
  prop::Number cell_size{
      this,
      "cell_size",
      {.default_value = "0.2",
       .unit = "m",
       .min = 0.01,
       .max = 10,
       .help = "Width of the cells that geometry is sampled in. Half the agent radius suits most levels."}};
  prop::Number cell_height{this,
                           "cell_height",
                           {.default_value = "0.2",
                            .unit = "m",
                            .min = 0.01,
                            .max = 10,
                            .help = "Height of the cells that geometry is sampled in."}};
  prop::Number agent_radius{this,
                            "agent_radius",
                            {.default_value = "0.4",
                             .unit = "m",
                             .min = 0,
                             .max = 50,
                             .help = "How far the navmesh keeps from walls and drops."}};
  prop::Number agent_height{this,
                            "agent_height",
                            {.default_value = "2",
                             .unit = "m",
                             .min = 0.05,
                             .max = 100,
                             .help = "The headroom that walkable ground needs."}};
  prop::Number agent_climb{this,
                           "agent_climb",
                           {.default_value = "0.4",
                            .unit = "m",
                            .min = 0,
                            .max = 50,
                            .help = "The highest step that can be walked up."}};
  prop::Number agent_slope{
      this,
      "agent_slope",
      {.default_value = "45", .unit = "°", .min = 0, .max = 89, .help = "The steepest walkable slope."}};
  prop::Flag drop_buried{this,
                         "drop_buried",
                         {.default_value = "true", .help = "Leaves out the islands that lie inside solids."}};
  prop::Number min_island_area{
      this,
      "min_island_area",
      {.label = "Smallest island",
       .unit = "m²",
       .min = 0,
       .max = 1e6,
       .help = "Leaves out smaller islands, such as table tops, unless a drawn link or a lift leads there. "
               "Without it, only those of a few cells are left out."}};
  prop::Number drop_height{this,
                           "drop_height",
                           {.default_value = "0",
                            .unit = "m",
                            .min = 0,
                            .max = 100,
                            .help = "Generates links down from ledges of up to this height. Off at 0."}};
  prop::Number jump_distance{
      this,
      "jump_distance",
      {.default_value = "0",
       .unit = "m",
       .min = 0,
       .max = 20,
       .help = "Generates links across gaps of up to this width, from ledge to ledge. Off at 0."}};
  prop::Number jump_height{
      this,
      "jump_height",
      {.default_value = "0",
       .unit = "m",
       .min = 0,
       .max = 20,
       .help = "Generates links up onto ledges, and over fences, of up to this height. Off at 0."}};
  prop::Setting link_type{
      this,
      "link_type",
      {.label = "Area type of links",
       .of = "area-type",
       .help =
           "The area type of generated links, which gives them a cost or forbids them to some archetypes."}};
  prop::Number cover_height{this,
                            "cover_height",
                            {.default_value = "0.9",
                             .unit = "m",
                             .min = 0,
                             .max = 100,
                             .help = "Generates cover behind solids of at least this height. Off at 0."}};
};
SKULK_TYPE(NavProfileType, nav_profile_type);

inline PropertyFacts area_cost_facts() {
  return {.default_value = "1",
          .unit = "×",
          .min = 0.1,
          .max = 1000,
          .choices = {"forbidden"},
          .help = "The pathfinding cost: one metre of this area counts as this many metres of plain ground."};
}

struct CostType : TypeDecl {
  CostType()
      : TypeDecl({.tag = "cost",
                  .label = "Cost",
                  .icon = "archetype",
                  .help = "What an area type costs one archetype."}) {}
  prop::Archetype archetype{
      this, "archetype", {.required = true, .help = "The archetype that this cost applies to."}};
  prop::Amount value{this, "value", area_cost_facts()};
};
SKULK_TYPE(CostType, cost_type);

struct AreaKindType : TypeDecl {
  AreaKindType()
      : TypeDecl({.tag = "area-type",
                  .label = "Area type",
                  .icon = "area",
                  .colour = Colour{0x45cdb0},
                  .children = {&cost_type},
                  .help = "A kind of ground, such as water or a road. Paths prefer what is cheap."}) {}
  prop::Id id{this, "id", {.required = true, .help = "The name that areas and links use."}};
  prop::Tint colour{this, "colour", {.default_value = "#45cdb0", .help = "Its colour on the navmesh."}};
  prop::Amount cost{this, "cost", area_cost_facts()};
};
SKULK_TYPE(AreaKindType, area_kind_type);

struct ProjectType : TypeDecl {
  ProjectType()
      : TypeDecl({.tag = "project",
                  .label = "Project",
                  .icon = "settings",
                  .children = {&nav_profile_type, &area_kind_type, &input_type},
                  .help = "The top element of project.skulk."}) {}

  prop::Level start{
      this, "start", {.default_value = "main", .help = "The level that opens first, and that commands use."}};
  prop::Text summary{this, "summary", {.help = "A one-line description of the project."}};
  prop::Text forward{this,
                     "forward",
                     {.default_value = "W",
                      .listed = false,
                      .help = "The key that moves the player ahead. The arrow keys always move too."}};
  prop::Text left{
      this, "left", {.default_value = "A", .listed = false, .help = "The key that moves the player left."}};
  prop::Text back{
      this, "back", {.default_value = "S", .listed = false, .help = "The key that moves the player back."}};
  prop::Text right{
      this, "right", {.default_value = "D", .listed = false, .help = "The key that moves the player right."}};

  [[nodiscard]] std::array<const prop::Text*, 4> movement_keys() const {
    return {&forward, &left, &back, &right};
  }
};
SKULK_TYPE(ProjectType, project_type);

/// An archetype column, or an agent's or spawner's attribute, called "key.NAME" sets the blackboard key NAME.
inline constexpr std::string_view key_override_prefix = "key.";

/// An archetype column called "attribute.NAME" sets the maximum of the attribute NAME, such as health.
inline constexpr std::string_view attribute_column_prefix = "attribute.";

/// The maximum depth of archetype inheritance.
inline constexpr std::size_t max_generations = 32;

/// The archetype columns that a placed agent can override.
class BodyProperties {
  TypeDecl* owner_;

 public:
  explicit BodyProperties(TypeDecl* owner) : owner_(owner) {}
  prop::Number speed{
      owner_, "speed", {.default_value = "2", .unit = "m/s", .min = 0, .max = 100, .help = "Walking speed."}};
  prop::Number acceleration{owner_,
                            "acceleration",
                            {.default_value = "8",
                             .unit = "m/s²",
                             .min = 0.01,
                             .max = 10'000,
                             .help = "How quickly the agent speeds up and brakes."}};
  prop::Number turn_rate{owner_,
                         "turn_rate",
                         {.default_value = "360",
                          .unit = "°/s",
                          .min = 1,
                          .max = 100'000,
                          .help = "How quickly the agent turns."}};
  prop::Number radius{owner_,
                      "radius",
                      {.default_value = "0.4",
                       .unit = "m",
                       .min = 0.01,
                       .max = 50,
                       .help = "The radius of the agent's body: half its width."}};
  prop::Number height{owner_,
                      "height",
                      {.default_value = "1.8",
                       .unit = "m",
                       .min = 0.02,
                       .max = 100,
                       .help = "The height of the agent's body. Its eyes are near the top."}};
  prop::Tint colour{owner_, "colour", {.default_value = "#e8785a", .help = "Its colour in the viewport."}};
  prop::File animation{owner_,
                       "animation",
                       {.of = "animations",
                        .help = "The animation file that gives the agent its model and clips. Without one, "
                                "it is drawn as a pawn."}};
  prop::Member wears{owner_,
                     "wears",
                     {.label = "Optional parts",
                      .of = "extra",
                      .help = "The optional parts of the agent's model to show, and the sockets whose models "
                              "it carries, joined by +, as in helmet+sword."}};
  prop::Setting senses{
      owner_,
      "senses",
      {.of = "senses", .help = "The agent's row in the table of senses. Without one, it senses nothing."}};
  prop::TagList tags{owner_,
                     "tags",
                     {.help = "Words that mark this kind of agent, such as guard. Senses, strikes, auras and "
                              "zones pick agents by their tags."}};
  prop::Text squad{
      owner_, "squad", {.help = "The squad's name. Agents in the same squad share a blackboard and claims."}};
  prop::Integer rank{
      owner_,
      "rank",
      {.default_value = "0",
       .min = 0,
       .max = 1000,
       .help = "The living member with the highest rank leads its squad. At 0, an agent never leads."}};
  prop::Setting faction{owner_,
                        "faction",
                        {.of = "faction",
                         .help = "The agent's side. Its senses then notice that faction's enemies, and its "
                                 "weapons know its friends."}};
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
      this, "parent", {.help = "The archetype that this one inherits its blank values from."}};
  prop::File tree{
      this,
      "tree",
      {.of = "behaviours",
       .help = "The agent's behaviour tree. If the agent also has a chart, the tree runs in every state."}};
  prop::File chart{
      this,
      "chart",
      {.of = "behaviours",
       .help = "The agent's state chart. With neither a chart nor a tree, the agent stands still."}};
  BodyProperties body{this};
  prop::Setting navmesh{
      this,
      "navmesh",
      {.of = "navmesh",
       .help = "The navmesh profile that the agent walks on. Without one, the first profile is used."}};
  prop::Setting movement{
      this,
      "movement",
      {.of = "movement",
       .help = "The agent's row in the table of movement. Without one, it keeps to the navmesh."}};
  prop::Number footsteps{this,
                         "footsteps",
                         {.default_value = "5",
                          .unit = "m",
                          .min = 0,
                          .max = 1000,
                          .help = "How far the agent's footsteps carry at its usual speed. Only those whose "
                                  "senses notice the agent hear them."}};
  prop::Number crouch_height{this,
                             "crouch_height",
                             {.default_value = "0",
                              .unit = "m",
                              .min = 0,
                              .max = 100,
                              .help = "The agent's height when it crouches. On a navmesh for that height, it "
                                      "must crouch where there is no headroom."}};
  prop::Flag opens_doors{
      this,
      "opens_doors",
      {.default_value = "true",
       .help = "Whether the agent's paths can lead through shut doors, which swing back behind it."}};
  prop::Flag solid{
      this,
      "solid",
      {.default_value = "true",
       .help = "Whether the agent collides with other agents. When off, it passes through them."}};
  prop::Number patience{
      this,
      "patience",
      {.default_value = "3",
       .unit = "s",
       .min = 0.1,
       .max = 3600,
       .help = "How long the agent waits in a queue that does not move, before its walk fails."}};
  prop::Number crowd_cost{
      this,
      "crowd_cost",
      {.default_value = "0.5",
       .unit = "m",
       .min = 0,
       .max = 1000,
       .help = "How long a detour the agent will make to avoid each other agent in a tight place."}};
  prop::Integer avoidance_priority{
      this,
      "avoidance_priority",
      {.default_value = "0",
       .min = -1000,
       .max = 1000,
       .help =
           "The agent never makes way for one with a lower number, and always does for one with a higher."}};
  prop::Number personal_space{this,
                              "personal_space",
                              {.default_value = "0",
                               .unit = "m",
                               .min = 0,
                               .max = 20,
                               .help = "While chasing, the agent is pushed away from neighbours within this "
                                       "distance that also have a personal space. Zero turns this off."}};
  prop::Number acceptance_angle{this,
                                "acceptance_angle",
                                {.default_value = "110",
                                 .unit = "°",
                                 .min = 0,
                                 .max = 180,
                                 .help = "A push from personal space is ignored if it points further than "
                                         "this angle from the way to the target."}};
  prop::Number weight_radius{
      this,
      "weight_radius",
      {.label = "Push fades within",
       .default_value = "1.5",
       .unit = "m",
       .min = 0,
       .max = 100,
       .help = "The push from personal space fades out within this distance of the target."}};
  prop::Setting aura{
      this, "aura", {.of = "effect", .help = "An effect that the agent applies to characters around it."}};
  prop::Number aura_radius{
      this,
      "aura_radius",
      {.default_value = "4", .unit = "m", .min = 0, .max = 1000, .help = "How far its aura reaches."}};
  prop::TagList aura_targets{
      this,
      "aura_targets",
      {.default_value = "player", .help = "Its aura affects those with one of these tags."}};
  prop::Member dying{this,
                     "dying",
                     {.label = "Death clip",
                      .of = "motion",
                      .help = "The clip that the agent plays when it dies. Without one, it vanishes, unless "
                              "it is downed or leaves a corpse."}};
  prop::Number downed{
      this,
      "downed",
      {.label = "Downed for",
       .default_value = "0",
       .unit = "s",
       .min = 0,
       .max = 86'400,
       .help = "How long the agent lies downed, and can be revived, before it dies. At 0, it dies at once."}};
  prop::Number corpse{
      this,
      "corpse",
      {.label = "Corpse lies for",
       .default_value = "0",
       .unit = "s",
       .min = 0,
       .max = 86'400,
       .help = "How long its body stays after death, for its friends to find. At 0, nobody finds it."}};
};
SKULK_TYPE(ArchetypeType, archetype_type);

/// The root element of a CSV table. All its children have the type `row`.
struct TableType : TypeDecl {
  TableType(std::string_view path, std::string_view of, std::string_view label, const TypeDecl& row)
      : TypeDecl({.tag = "table", .label = label, .icon = "table", .children = {&row}, .help = path}),
        path(path),
        of(of),
        row(row) {}

  const std::string_view path;
  const std::string_view of;  ///< The `of` of properties that refer to a row of this table.
  const TypeDecl& row;
};

inline constexpr std::string_view archetype_file = "tables/archetypes.csv";
SKULK_TYPE(TableType, archetype_table_type, archetype_file, "archetype", "Archetypes", archetype_type);
SKULK_TYPE(TableType, sense_table_type, "tables/senses.csv", "senses", "Senses", sense_type);
SKULK_TYPE(TableType, attribute_table_type, "tables/attributes.csv", "attribute", "Attributes",
           attribute_type);
SKULK_TYPE(TableType, effect_table_type, "tables/effects.csv", "effect", "Effects", effect_type);
SKULK_TYPE(TableType, line_table_type, "tables/lines.csv", "line", "Lines", speech_line_type);
SKULK_TYPE(TableType, movement_table_type, "tables/movement.csv", "movement", "Movement", movement_type);
SKULK_TYPE(TableType, faction_table_type, "tables/factions.csv", "faction", "Factions", faction_type);
SKULK_TYPE(TableType, weapon_table_type, "tables/weapons.csv", "weapon", "Weapons", weapon_type);
inline const std::array table_types{&archetype_table_type, &sense_table_type, &attribute_table_type,
                                    &effect_table_type,    &line_table_type,  &movement_table_type,
                                    &faction_table_type,   &weapon_table_type};

}  // namespace skulk
