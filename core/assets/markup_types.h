#pragma once

#include "core/assets/object_types.h"
#include "core/assets/project_types.h"
#include "core/assets/prop_types.h"
#include "core/base/nav_link.h"
#include "core/base/polygon.h"
#include "core/schema/choices.h"

namespace skulk {

// Gameplay markup: agents, the player, spawners, routes, zones, navigation volumes, markers and lights.

struct RoutePointType : PointType {
  RoutePointType()
      : PointType({.tag = "point",
                   .label = "Route point",
                   .icon = "point",
                   .colour = Colour{0xffc247},
                   .help = "A stop on a route."}) {}
  prop::Number wait{this,
                    "wait",
                    {.default_value = "0",
                     .unit = "s",
                     .min = 0,
                     .max = 86'400,
                     .help = "How long agents wait at this point. At zero, they walk straight on."}};
  prop::Heading facing{this,
                       "facing",
                       {.unit = "°",
                        .min = -360,
                        .max = 360,
                        .help = "The way that agents face at this point. 0 is +Z, and 90 is +X."}};
  prop::Text action{this,
                    "action",
                    {.choices = {look_around_action},
                     .help = "What agents do at this point: look-around, a clip to play, or a name of your "
                             "own for the tree to act on."}};
};
SKULK_TYPE(RoutePointType, route_point_type);

struct RouteType : LineType {
  RouteType()
      : LineType(Form::line, {.tag = "route",
                              .label = "Route",
                              .icon = "route",
                              .shortcut = "P",
                              .colour = Colour{0xffc247},
                              .children = {&route_point_type},
                              .help = "A patrol. Agents find their own way from each point to the next.",
                              .traits = {.course = LineCourse::walked, .is_path = true}}) {}
  prop::Choice<RouteMode> mode{this,
                               "mode",
                               {.default_value = "loop",
                                .choices = {"loop", "ping-pong", "once"},
                                .help = "After the last point: go to the first, turn back, or stop."}};
  [[nodiscard]] bool is_closed(const Element& route) const override { return route[mode] == RouteMode::loop; }
};
SKULK_TYPE(RouteType, route_type);

struct LeashType : PlacedType {
  LeashType()
      : PlacedType({.tag = "leash",
                    .label = "Leash",
                    .icon = "leash",
                    .shortcut = "L",
                    .colour = Colour{0xf08fc0},
                    .help = "Keeps agents within a radius of an anchor. The shading shows the ground that "
                            "they can really reach.",
                    .traits = {.is_round = true}}) {}
  prop::Radius radius{this,
                      "radius",
                      {.default_value = "5",
                       .unit = "m",
                       .min = 0.1,
                       .max = 1000,
                       .help = "How far from the anchor its agents can get."}};
};
SKULK_TYPE(LeashType, leash_type);

/// A volume made by extruding a ground outline upwards.
struct VolumeType : LineType {
  explicit VolumeType(TypeFacts facts) : LineType(Form::outline, std::move(facts)) {}
  prop::Height height{this,
                      "height",
                      {.default_value = "3",
                       .unit = "m",
                       .min = 0.01,
                       .max = 10'000,
                       .help = "The height of the volume above its lowest point."}};
  [[nodiscard]] Prism prism(const ElementStore& elements, const Element& volume) const {
    return Prism::over(line_of(elements, volume), volume[height]);
  }
};

struct ZoneType : VolumeType {
  ZoneType()
      : VolumeType(
            {.tag = "zone",
             .label = "Zone",
             .icon = "zone",
             .shortcut = "Z",
             .colour = Colour{0xa07cff},
             .children = {&corner_type},
             .help = "A territory, a trigger or a hiding place. It signals enter when the first character "
                     "comes in, and leave when the last one goes.",
             .traits = {.signals = {SignalKind::enter, SignalKind::leave}, .course = LineCourse::draped}}) {}

  prop::TagList watches{
      this,
      "watches",
      {.default_value = "player",
       .help = "Only characters with one of these tags set off the zone's signals and get its effect."}};
  prop::Choice<Hiding> hides{
      this,
      "hides",
      {.default_value = "nobody",
       .choices = {"nobody", "everybody", "crouching"},
       .help = "Which characters the zone hides. An agent can still find them from close by."}};
  prop::Setting effect{
      this, "effect", {.of = "effect", .help = "The effect applied to characters inside the zone."}};
};
SKULK_TYPE(ZoneType, zone_type);

inline constexpr std::string_view navigation_shelf = "Navigation";
inline constexpr std::string_view area_kind_tag = "area-type";

struct AreaType : VolumeType {
  AreaType()
      : VolumeType({.tag = "area",
                    .label = "Area",
                    .icon = "area",
                    .shortcut = "Shift+A",
                    .shelf = navigation_shelf,
                    .colour = Colour{0x45cdb0},
                    .children = {&corner_type},
                    .help = "Marks the navmesh inside as a type of ground, which has a cost.",
                    .traits = {.is_baked = true, .course = LineCourse::draped}}) {}
  prop::Setting type{
      this,
      "type",
      {.of = area_kind_tag,
       .required = true,
       .help = "One of the project's area types. Where areas overlap, the type that is listed later wins."}};
};
SKULK_TYPE(AreaType, area_type);

SKULK_TYPE(VolumeType, blocker_type,
           {.tag = "blocker",
            .label = "Blocker",
            .icon = "blocker",
            .shortcut = "Shift+B",
            .shelf = navigation_shelf,
            .colour = Colour{0xff7a6b},
            .children = {&corner_type},
            .help = "Cuts the navmesh as a wall would, but stops no ray.",
            .traits = {.is_baked = true, .course = LineCourse::draped}});

enum class LinkDirection : std::uint8_t { two_way, one_way };

struct LinkType : LineType {
  LinkType()
      : LineType(Form::pair,
                 {.tag = "link",
                  .label = "Link",
                  .icon = "link",
                  .shortcut = "Shift+L",
                  .shelf = navigation_shelf,
                  .colour = Colour{0xb6e05a},
                  .children = {&corner_type},
                  .help = "A jump, drop or ladder between two points of the navmesh.",
                  .traits = {.signals = {SignalKind::use}, .is_baked = true, .course = LineCourse::jumped}}) {
  }
  prop::Choice<LinkDirection> direction{this,
                                        "direction",
                                        {.default_value = "two-way",
                                         .choices = {"two-way", "one-way"},
                                         .help = "Whether the link can be crossed both ways. A one-way link "
                                                 "leads from its first point to its second."}};
  prop::Setting type{
      this,
      "type",
      {.of = area_kind_tag,
       .help = "The link's area type, which gives it a cost or forbids it to some archetypes."}};
  prop::Number width{
      this,
      "width",
      {.default_value = "0",
       .unit = "m",
       .min = 0,
       .max = max_link_width,
       .help =
           "How much of an edge the link spans. Agents cross it side by side, each where it suits them."}};
  UseProperties use{this, "", "0"};
};
SKULK_TYPE(LinkType, link_type);

SKULK_TYPE(PlacedType, nav_seed_type,
           {.tag = "navmesh-seed",
            .label = "Navmesh seed",
            .icon = "navmesh",
            .shelf = navigation_shelf,
            .colour = Colour{0x45cdb0},
            .help = "Keeps only the navmesh that can be reached from here, or from another seed.",
            .traits = {.is_round = true, .is_baked = true}});

/// Base for objects with a route, leash and territory: actors, and spawners, which pass them on to their
/// agents.
struct WalkerType : PlacedType {
  using PlacedType::PlacedType;
  prop::Object route{this, "route", {.of = "route", .help = "The route to patrol."}};
  prop::Object leash{this, "leash", {.of = "leash", .help = "The leash to be tied to."}};
  prop::Object territory{this, "territory", {.of = "zone", .help = "The zone to wander in."}};
};

enum class RouteStart : std::uint8_t { first, nearest };

/// What agents and the player have in common.
struct ActorType : WalkerType {
  using WalkerType::WalkerType;
  prop::Choice<RouteStart> start{this,
                                 "start",
                                 {.default_value = "first",
                                  .choices = {"first", "nearest"},
                                  .help = "Which point of its route the agent walks to first."}};
};

struct AgentType : ActorType {
  AgentType()
      : ActorType({.tag = "agent",
                   .label = "Agent",
                   .icon = "agent",
                   .shortcut = "G",
                   .colour = Colour{0xf0805f},
                   .help = "A character that its archetype's brain controls.",
                   .traits = {.signals = {SignalKind::die}, .link_hint = "its route, leash or territory"}}) {}
  prop::Archetype archetype{
      this, "archetype", {.required = true, .help = "The kind of agent: a row of the archetype table."}};
  BodyProperties body{this};
};
SKULK_TYPE(AgentType, agent_type);

struct PlayerType : ActorType {
  PlayerType()
      : ActorType(
            {.tag = "player",
             .label = "Player",
             .icon = "player",
             .shelf = "Spots",
             .colour = Colour{0x5fd68a},
             .help =
                 "The player's character. With nobody at the controls, it walks its route or stands still.",
             .traits = {.signals = {SignalKind::die}, .link_hint = "its route, leash or territory"}}) {}
  prop::Number speed{this,
                     "speed",
                     {.unit = "m/s",
                      .min = 0,
                      .max = 100,
                      .help = "The player's walking speed. Without one, the archetype's speed is used, or 3 "
                              "m/s if there is no archetype."}};
  prop::Archetype archetype{this,
                            "archetype",
                            {.help = "The archetype that gives the player its body and rules. Without one, "
                                     "the archetype called player is used."}};
  prop::Flag controlled{this,
                        "controlled",
                        {.default_value = "false",
                         .help = "Whether you control this player as soon as Play starts in the editor."}};
  prop::Flag invulnerable{
      this,
      "invulnerable",
      {.default_value = "false",
       .help = "The player can still be hit, but loses no health or other vital attribute."}};
};
SKULK_TYPE(PlayerType, player_type);

struct WaveType : TypeDecl {
  WaveType()
      : TypeDecl({.tag = "wave",
                  .label = "Wave",
                  .icon = "wave",
                  .colour = Colour{0xff9a4d},
                  .help = "Agents that a spawner makes together."}) {}
  prop::Archetype archetype{
      this, "archetype", {.required = true, .help = "The archetype of the agents in this wave."}};
  prop::Integer count{
      this,
      "count",
      {.default_value = "1", .min = 1, .max = max_wave_count, .help = "How many agents the wave spawns."}};
  prop::Amount after{
      this,
      "after",
      {.default_value = "0",
       .unit = "s",
       .min = 0,
       .max = 86'400,
       .choices = {"cleared", "manual"},
       .help = "When the wave begins: a number of seconds after the previous wave began, cleared (once all "
               "earlier waves are dead), or manual (on the signal release)."}};
  prop::Number interval{
      this,
      "interval",
      {.default_value = "0",
       .unit = "s",
       .min = 0,
       .max = 3600,
       .help = "The time between one agent of the wave and the next. At zero, all appear at once."}};

  [[nodiscard]] WaveCue cue(const Element& wave) const {
    return static_cast<WaveCue>(static_cast<int>(std::max(0.0F, -wave[after])));
  }
};
SKULK_TYPE(WaveType, wave_type);

struct SpawnerType : WalkerType {
  SpawnerType()
      : WalkerType(
            {.tag = "spawner",
             .label = "Spawner",
             .icon = "spawner",
             .shortcut = "S",
             .colour = Colour{0xff9a4d},
             .children = {&wave_type},
             .help = "Makes agents in waves, and gives them its route, leash and territory.",
             .traits = {.signals = {SignalKind::done, SignalKind::wave, SignalKind::start},
                        .commands = {"start", "release", "stop"},
                        .link_hint =
                            "its trigger zone, a route or a leash; with Shift, a zone is the territory"}}) {}
  prop::Radius radius{this,
                      "radius",
                      {.default_value = "2",
                       .unit = "m",
                       .min = 0,
                       .max = 1000,
                       .help = "Agents appear on walkable ground within this distance of the spawner."}};
  prop::Object trigger{this,
                       "trigger",
                       {.of = "zone",
                        .help = "The spawner starts when the player enters this zone. Without one, it starts "
                                "at once, unless it waits for a signal."}};
  prop::Flag waits{this,
                   "waits",
                   {.label = "Waits for a signal",
                    .default_value = "false",
                    .help = "Whether a spawner without a trigger waits for the signal start."}};
  prop::Integer most_alive{
      this,
      "most_alive",
      {.label = "Maximum alive",
       .min = 1,
       .max = 1'000'000,
       .help = "The spawner makes more agents only while fewer than this many of its agents are alive."}};
  prop::Amount repeats{this,
                       "repeats",
                       {.default_value = "0",
                        .min = 0,
                        .max = 1'000'000,
                        .choices = {"forever"},
                        .help = "How many times the waves start again once all their agents are dead."}};
  prop::Flag out_of_sight{
      this,
      "out_of_sight",
      {.default_value = "false",
       .help =
           "Agents appear only where the player has no line of sight, and wait if there is no such spot."}};
};
SKULK_TYPE(SpawnerType, spawner_type);

SKULK_TYPE(SpotType, marker_type,
           {.tag = "marker",
            .label = "Marker",
            .icon = "marker",
            .shortcut = "M",
            .shelf = "Spots",
            .colour = Colour{0x58c7f3},
            .help = "A named spot that trees can send agents to, queries can find, and lines can name."});

struct LightType : PropType {
  LightType()
      : PropType(PropKind::light,
                 {.tag = "light",
                  .label = "Light",
                  .icon = "light",
                  .shelf = "Spots",
                  .colour = Colour{0xffe9a0},
                  .help = "A lamp that shines all round, and shows up those near it. Lower the level's "
                          "daylight to see it well.",
                  .traits = {.lift = 2, .floats = true, .is_round = true, .shines = true, .can_ride = true}},
                 {{"off", "on"}, "on", "", "0.5"}) {}
  prop::Radius radius{this,
                      "radius",
                      {.default_value = "8",
                       .unit = "m",
                       .min = 0.1,
                       .max = 1000,
                       .help = "The distance at which the lamp's light has faded to nothing."}};
  prop::Number brightness{this,
                          "brightness",
                          {.default_value = "1",
                           .min = 0,
                           .max = 100,
                           .help = "The lamp's brightness. At 1 it is about as bright as the sun."}};
  prop::Tint colour{this, "colour", {.default_value = "#ffd9a0", .help = "The colour of its light."}};
};
SKULK_TYPE(LightType, light_type);

}  // namespace skulk
