#pragma once

#include "core/assets/rule_types.h"

namespace skulk {

// The row types of tables/factions.csv and tables/weapons.csv.

struct FactionType : RowType {
  FactionType()
      : RowType({.tag = "row",
                 .label = "Faction",
                 .icon = "group",
                 .colour = Colour{0x6fb1ff},
                 .help = "A side in a fight. Its id is a tag of its members. It is neutral to those that it "
                         "does not list."}) {}

  prop::TagList enemies{this,
                        "enemies",
                        {.help = "The factions or tags that its members notice and take as targets. With "
                                 "player, that includes the player."}};
  prop::TagList allies{
      this,
      "allies",
      {.help = "The factions or tags that its members count as friends, besides their own faction."}};
};
SKULK_TYPE(FactionType, faction_type);

struct WeaponType : RowType {
  WeaponType()
      : RowType({.tag = "row",
                 .label = "Weapon",
                 .icon = "strike",
                 .colour = Colour{0xf2994a},
                 .help = "A gun, a bow or a grenade. Any agent can fire it with FireWeapon, and has its own "
                         "ammunition for it."}) {}

  prop::Choice<WeaponKind> kind{
      this,
      "kind",
      {.default_value = "instant",
       .choices = {"instant", "projectile", "lobbed"},
       .help = "An instant shot hits at once. A projectile flies straight at its speed. A lobbed one falls, "
               "and is thrown on an arc that clears what is in the way."}};
  prop::Number damage{this,
                      "damage",
                      {.default_value = "10",
                       .min = 0,
                       .max = 1e6,
                       .help = "What each hit takes from the attribute. A blast takes this at its centre, "
                               "and nothing at its edge."}};
  prop::Setting attribute{this,
                          "attribute",
                          {.of = "attribute",
                           .help = "The attribute that the damage is taken from. Without one, the first in "
                                   "the attribute table is used."}};
  prop::Setting effect{
      this, "effect", {.of = "effect", .help = "An effect that is also applied to each victim."}};
  prop::Number range{this,
                     "range",
                     {.default_value = "30",
                      .unit = "m",
                      .min = 0.1,
                      .max = 2000,
                      .help = "How far away a target may be. A straight shot ends there."}};
  prop::Number speed{
      this,
      "speed",
      {.default_value = "20",
       .unit = "m/s",
       .min = 0.5,
       .max = 2000,
       .help = "How fast a projectile flies, or the fastest that a lobbed one can be thrown."}};
  prop::Number spread{this,
                      "spread",
                      {.default_value = "0",
                       .unit = "°",
                       .min = 0,
                       .max = 90,
                       .help = "The width of the cone in which shots scatter."}};
  prop::Integer pellets{
      this,
      "pellets",
      {.default_value = "1",
       .min = 1,
       .max = 64,
       .help = "How many shots one round makes, as for a shotgun. Each does the whole damage."}};
  prop::Integer burst{
      this,
      "burst",
      {.default_value = "1", .min = 1, .max = 1000, .help = "How many rounds one FireWeapon fires."}};
  prop::Number interval{this,
                        "interval",
                        {.default_value = "0.1",
                         .unit = "s",
                         .min = 0,
                         .max = 60,
                         .help = "The time between the rounds of a burst."}};
  prop::Number cooldown{this,
                        "cooldown",
                        {.default_value = "0.5",
                         .unit = "s",
                         .min = 0,
                         .max = 3600,
                         .help = "The least time from the end of one burst to the start of the next."}};
  prop::Integer magazine{this,
                         "magazine",
                         {.default_value = "0",
                          .min = 0,
                          .max = 1e6,
                          .help = "How many rounds it holds when loaded. At zero, it never runs out."}};
  prop::Integer spare{this,
                      "spare",
                      {.min = 0,
                       .max = 1e6,
                       .help = "The rounds that an agent starts with, besides a full magazine. Without a "
                               "number, it has no end of them."}};
  prop::Number reload{
      this,
      "reload",
      {.default_value = "2", .unit = "s", .min = 0, .max = 3600, .help = "How long reloading takes."}};
  prop::Number blast{this,
                     "blast",
                     {.default_value = "0",
                      .unit = "m",
                      .min = 0,
                      .max = 200,
                      .help = "The radius of the blast where a shot ends. Walls shield from it. At zero, "
                              "only a direct hit hurts."}};
  prop::Number fuse{this,
                    "fuse",
                    {.default_value = "0",
                     .unit = "s",
                     .min = 0,
                     .max = 600,
                     .help = "How long a lobbed shot lies on the ground before it goes off. Agents near it "
                             "get the stimulus grenade. At zero, it goes off when it hits."}};
  prop::Number noise{
      this,
      "noise",
      {.default_value = "20",
       .unit = "m",
       .min = 0,
       .max = 10'000,
       .help = "How far each burst is heard as noise.shot, and a blast as noise.blast. A throw is silent."}};
  prop::Number near_miss{this,
                         "near_miss",
                         {.default_value = "1.5",
                          .unit = "m",
                          .min = 0,
                          .max = 50,
                          .help = "A shot that passes or lands this near to an agent who is no friend gives "
                                  "it the stimulus near_miss, about the shooter's position."}};
  prop::Flag friendly_fire{this,
                           "friendly_fire",
                           {.default_value = "true",
                            .help = "Whether it hurts the shooter's friends, and in a blast the shooter. "
                                    "When off, shots pass through friends."}};
  prop::Tint colour{
      this, "colour", {.default_value = "#ffd24a", .help = "The colour of its tracers and impacts."}};
  prop::File sound{this, "sound", {.of = "sounds", .help = "A WAV file to play for each round."}};
};
SKULK_TYPE(WeaponType, weapon_type);

}  // namespace skulk
