#pragma once

#include "core/assets/object_types.h"
#include "core/assets/project_types.h"
#include "core/assets/prop_types.h"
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
                     .help = "How long to stay. At zero, agents walk straight on."}};
  prop::Heading facing{
      this,
      "facing",
      {.unit = "°", .min = -360, .max = 360, .help = "The way to face while there. 0 is +Z, and 90 is +X."}};
  prop::Text action{
      this,
      "action",
      {.choices = {look_around_action},
       .help =
           "What to do there: look-around, a clip to play, or a name of your own for the tree to act on."}};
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
                    .help = "A rope from an anchor. The shading is the ground that can really be reached.",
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
                       .help = "How far it rises from its lowest point."}};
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
             .help = "A territory, a trigger or a hiding place. It signals when the first enters and "
                     "when the last leaves.",
             .traits = {.signals = {SignalKind::enter, SignalKind::leave}, .course = LineCourse::draped}}) {}

  prop::TagList watches{this,
                        "watches",
                        {.default_value = "player",
                         .help = "Its signals and its effect are for those with one of these tags."}};
  prop::Choice<Hiding> hides{this,
                             "hides",
                             {.default_value = "nobody",
                              .choices = {"nobody", "everybody", "crouching"},
                              .help = "Whom it hides from all but a close look."}};
  prop::Setting effect{this, "effect", {.of = "effect", .help = "What those inside are under."}};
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
                                         .help = "One way leads from its first point to its second."}};
  prop::Setting type{
      this, "type", {.of = area_kind_tag, .help = "An area type, to give it a cost or forbid it to some."}};
  UseProperties use{this, "", "0"};
};
SKULK_TYPE(LinkType, link_type);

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
                                  .help = "The point of its route that it walks to first."}};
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
  prop::Archetype archetype{this, "archetype", {.required = true, .help = "Its row in the archetype table."}};
  BodyProperties body{this};
};
SKULK_TYPE(AgentType, agent_type);

struct PlayerType : ActorType {
  PlayerType()
      : ActorType({.tag = "player",
                   .label = "Player",
                   .icon = "player",
                   .shelf = "Spots",
                   .colour = Colour{0x5fd68a},
                   .help = "With nobody at the controls, it walks its route or stands.",
                   .traits = {.signals = {SignalKind::die}, .link_hint = "its route, leash or territory"}}) {}
  prop::Number speed{this,
                     "speed",
                     {.unit = "m/s",
                      .min = 0,
                      .max = 100,
                      .help = "Walking speed, if not its archetype's. Without one, it is 3."}};
  prop::Archetype archetype{
      this, "archetype", {.help = "The row with its body and its rules, if not the one called player."}};
  prop::Flag controlled{
      this, "controlled", {.default_value = "false", .help = "Play in the editor starts at its controls."}};
  prop::Flag invulnerable{
      this, "invulnerable", {.default_value = "false", .help = "It is hit, but loses nothing vital."}};
};
SKULK_TYPE(PlayerType, player_type);

struct WaveType : TypeDecl {
  WaveType()
      : TypeDecl({.tag = "wave",
                  .label = "Wave",
                  .icon = "wave",
                  .colour = Colour{0xff9a4d},
                  .help = "Agents that a spawner makes together."}) {}
  prop::Archetype archetype{this, "archetype", {.required = true, .help = "Who appears."}};
  prop::Integer count{
      this, "count", {.default_value = "1", .min = 1, .max = max_wave_count, .help = "How many."}};
  prop::Amount after{this,
                     "after",
                     {.default_value = "0",
                      .unit = "s",
                      .min = 0,
                      .max = 86'400,
                      .choices = {"cleared", "manual"},
                      .help = "Seconds since the wave before began; or once all earlier waves are dead; or "
                              "when released by hand."}};
  prop::Number interval{this,
                        "interval",
                        {.default_value = "0",
                         .unit = "s",
                         .min = 0,
                         .max = 3600,
                         .help = "The time between two of them. At zero, all appear at once."}};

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
                       .help = "They appear on the walkable ground within this."}};
  prop::Object trigger{
      this,
      "trigger",
      {.of = "zone", .help = "It starts when the player enters this zone. Without one, it starts at once."}};
  prop::Flag waits{this,
                   "waits",
                   {.label = "Waits for a signal",
                    .default_value = "false",
                    .help = "Without a trigger, it waits for the signal start."}};
  prop::Integer most_alive{this,
                           "most_alive",
                           {.label = "Maximum alive",
                            .min = 1,
                            .max = 1'000'000,
                            .help = "More appear only while fewer than this live."}};
  prop::Amount repeats{this,
                       "repeats",
                       {.default_value = "0",
                        .min = 0,
                        .max = 1'000'000,
                        .choices = {"forever"},
                        .help = "How often its waves start again once all are dead."}};
  prop::Flag out_of_sight{this,
                          "out_of_sight",
                          {.default_value = "false",
                           .help = "They appear only where the player has no line of sight, and else wait."}};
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
                       .help = "Where its light has faded away."}};
  prop::Number brightness{
      this,
      "brightness",
      {.default_value = "1", .min = 0, .max = 100, .help = "At 1 it is about as bright as the sun."}};
  prop::Tint colour{this, "colour", {.default_value = "#ffd9a0", .help = "The colour of its light."}};
};
SKULK_TYPE(LightType, light_type);

}  // namespace skulk
