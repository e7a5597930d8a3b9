#pragma once

#include "core/assets/prop_types.h"

namespace skulk {

// The declarations of playtests/*.playtest.

inline constexpr double longest_playtest = 86'400;

inline PropertyFacts moment_facts(std::string_view usual, std::string_view help) {
  return {.default_value = usual, .unit = "s", .min = 0, .max = longest_playtest, .help = help};
}

struct AssertionType : TypeDecl {
  using TypeDecl::TypeDecl;

  prop::Script condition{this, "if", {.required = true, .help = "The condition to check after each step."}};
  prop::Number from{this, "from", moment_facts("0", "The time at which checking of the condition starts.")};
};

struct InvariantType : AssertionType {
  using AssertionType::AssertionType;

  prop::Number until{this, "until",
                     moment_facts("",
                                  "The time at which checking of the condition stops. Without one, it goes "
                                  "on to the end of the playtest.")};
};

SKULK_TYPE(InvariantType, always_type,
           {.tag = "always",
            .label = "Always",
            .icon = "check",
            .colour = Colour{0x52c981},
            .sentence = "Always {if}[, from {from}][, until {until}]",
            .help = "Fails as soon as its condition is false."});
SKULK_TYPE(InvariantType, never_type,
           {.tag = "never",
            .label = "Never",
            .icon = "close",
            .colour = Colour{0xff7a6b},
            .sentence = "Never {if}[, from {from}][, until {until}]",
            .help = "Fails as soon as its condition is true."});

struct EventuallyType : AssertionType {
  EventuallyType()
      : AssertionType({.tag = "eventually",
                       .label = "Eventually",
                       .icon = "clock",
                       .colour = Colour{0xf2b84b},
                       .sentence = "Eventually {if}[, from {from}][, by {by}][, for {for}]",
                       .help = "Fails unless its condition comes true in time."}) {}

  prop::Number by{
      this, "by",
      moment_facts(
          "", "The deadline for the condition to come true. Without one, it is the end of the playtest.")};
  prop::Number hold{this, "for",
                    moment_facts("0", "How long the condition must stay true once it has come true.")};
};
SKULK_TYPE(EventuallyType, eventually_type);

struct NoteTakingType : TypeDecl {
  using TypeDecl::TypeDecl;

  prop::Script code{
      this,
      "do",
      {.required = true, .help = "A script, such as closest := 99. The assertions can read its keys."}};
};
SKULK_TYPE(NoteTakingType, let_type,
           {.tag = "let",
            .label = "Let",
            .icon = "key",
            .sentence = "At the start, {do}",
            .help = "Runs a script once, before the playtest's first step."});
SKULK_TYPE(NoteTakingType, track_type,
           {.tag = "track",
            .label = "Track",
            .icon = "script",
            .sentence = "After each step, {do}",
            .help = "Runs a script after every step, before the assertions are checked."});

inline constexpr Colour cue_colour{0x6fb1ff};

/// A scripted playtest action, such as a player input, a noise or a spawn.
struct CueType : TypeDecl {
  using TypeDecl::TypeDecl;

  prop::Number at{
      this, "at",
      moment_facts("", "The time at which this input happens. Without one, it follows the previous input.")};
  prop::Number after{
      this, "after",
      moment_facts("0",
                   "An extra delay after this input's time, or after the previous input if it has no time.")};
  prop::Script when{
      this, "when", {.help = "A condition that the input also waits for, once its time has come."}};
};

struct MoveCueType : CueType {
  MoveCueType()
      : CueType({.tag = "move",
                 .label = "Move",
                 .icon = "move",
                 .colour = cue_colour,
                 .sentence = "Steer the player {direction}",
                 .help = "Holds the movement keys, until the next move or walk."}) {}

  prop::Offset direction{this,
                         "direction",
                         {.default_value = "0 0 0",
                          .help = "The direction to move in, along the level's axes. 0 0 0 stands still."}};
};
SKULK_TYPE(MoveCueType, move_cue_type);

struct SteerCueType : CueType {
  SteerCueType()
      : CueType({.tag = "steer",
                 .label = "Steer",
                 .icon = "move",
                 .colour = cue_colour,
                 .sentence = "Steer the player {direction}, as the camera sees it",
                 .help = "Holds the movement keys in a direction relative to the orbit camera."}) {}

  prop::Offset direction{
      this,
      "direction",
      {.default_value = "0 0 0",
       .help = "The direction to move in, relative to the camera: X is to the right, and Z ahead."}};
};
SKULK_TYPE(SteerCueType, steer_cue_type);

struct LookCueType : CueType {
  LookCueType()
      : CueType({.tag = "look",
                 .label = "Look",
                 .icon = "orbit-camera",
                 .colour = cue_colour,
                 .sentence = "Turn the orbit to {yaw}[, pitch {pitch}]",
                 .help = "Turns an orbit camera."}) {}

  prop::Number yaw{this,
                   "yaw",
                   {.default_value = "0",
                    .unit = "°",
                    .min = -360,
                    .max = 360,
                    .help = "The direction that the camera looks in. 0 is +Z, and 90 is +X."}};
  prop::Number pitch{this,
                     "pitch",
                     {.default_value = "0.5",
                      .min = 0,
                      .max = 1,
                      .help = "The camera's pitch, from 0 at the player's feet to 1 overhead."}};
};
SKULK_TYPE(LookCueType, look_cue_type);

struct WalkCueType : CueType {
  WalkCueType()
      : CueType({.tag = "walk",
                 .label = "Walk",
                 .icon = "move-to",
                 .colour = cue_colour,
                 .sentence = "Walk the player to {to}",
                 .help = "Walks the player to a place, along a path that it finds itself."}) {}

  prop::Place to{
      this, "to", {.required = true, .help = "Where the player walks to: an object's id, or a position."}};
};
SKULK_TYPE(WalkCueType, walk_cue_type);

struct PressCueType : CueType {
  PressCueType()
      : CueType({.tag = "press",
                 .label = "Press",
                 .icon = "input",
                 .colour = cue_colour,
                 .sentence = "Press {input}[ for {for}][, aiming at {aim}]",
                 .help = "Presses one of the player's inputs."}) {}

  prop::Setting input{
      this, "input", {.of = "input", .required = true, .help = "One of the project's inputs."}};
  prop::Number hold{this, "for", moment_facts("0.1", "How long the input is held down.")};
  prop::Place aim{this, "aim", {.help = "Where the mouse points."}};
};
SKULK_TYPE(PressCueType, press_cue_type);

SKULK_TYPE(CueType, leave_cue_type,
           {.tag = "leave",
            .label = "Leave",
            .icon = "player",
            .colour = cue_colour,
            .sentence = "Let go of the controls",
            .help = "Lets go of the controls, so that the player goes back to its route."});

struct BotCueType : CueType {
  BotCueType()
      : CueType(
            {.tag = "bot",
             .label = "Bot",
             .icon = "bot",
             .colour = cue_colour,
             .sentence = "A bot plays[, reacting in {reaction}][, with an accuracy of {accuracy}][, going to "
                         "{goals}]",
             .help =
                 "Hands the player's controls to a bot, until the next move, walk or leave. It fights the "
                 "enemies that it sees, runs from grenades, and otherwise goes from goal to goal."}) {}

  prop::Number reaction{
      this,
      "reaction",
      {.default_value = "0.3",
       .unit = "s",
       .min = 0,
       .max = 60,
       .help =
           "How long it usually takes to react to an enemy or a grenade. Each time varies by up to half."}};
  prop::Number accuracy{
      this,
      "accuracy",
      {.default_value = "0.7",
       .min = 0,
       .max = 1,
       .help = "The share of its attacks that it aims at the enemy. It aims the others wide."}};
  prop::Text goals{
      this,
      "goals",
      {.help =
           "The ids of objects to go to in turn, with spaces between. It uses a prop, and hunts an agent. "
           "After those, it goes to the nearest loot, usable, checkpoint, wired zone or enemy that is "
           "left."}};
  prop::Setting attack{
      this,
      "attack",
      {.of = "input", .help = "The input that it attacks with, if not the one called attack."}};
  prop::Setting use{
      this, "use", {.of = "input", .help = "The input that it uses things with, if not the one called use."}};
  prop::Number reach{this,
                     "reach",
                     {.unit = "m",
                      .min = 0,
                      .max = 1000,
                      .help = "How near it goes to attack. Without one, that follows from the player's first "
                              "weapon or strike. At 0, it never fights."}};
  prop::TagList targets{
      this,
      "targets",
      {.help = "The tags of those it fights. Without any, it fights all who are the player's enemies."}};
};
SKULK_TYPE(BotCueType, bot_cue_type);

struct NoiseCueType : CueType {
  NoiseCueType()
      : CueType({.tag = "noise",
                 .label = "Noise",
                 .icon = "noise",
                 .colour = cue_colour,
                 .sentence = "Make a {name} at {position}[ for {range}]",
                 .help = "Makes a noise at a place, with no agent as its source."}) {}

  prop::Place position{this, "position", {.required = true, .help = "Where the noise is made."}};
  prop::Text name{this, "name", {.default_value = "noise", .help = "The stimulus's name."}};
  prop::Number range{this,
                     "range",
                     {.default_value = "12",
                      .unit = "m",
                      .min = 0,
                      .max = 10'000,
                      .help = "How far the noise carries in the open."}};
};
SKULK_TYPE(NoiseCueType, noise_cue_type);

struct AgentCueType : CueType {
  using CueType::CueType;

  prop::Text agent{
      this,
      "agent",
      {.help = "The agent to act on, by name, such as crypt#2. Without one, the player is used."}};
};

struct PlaceCueType : AgentCueType {
  PlaceCueType()
      : AgentCueType({.tag = "place",
                      .label = "Place",
                      .icon = "teleport",
                      .colour = cue_colour,
                      .sentence = "Put[ {agent}] at {position}",
                      .help = "Moves an agent or the player at once."}) {}

  prop::Place position{this, "position", {.required = true, .help = "Where to put the agent or the player."}};
  prop::Number facing{
      this,
      "facing",
      {.default_value = "0",
       .unit = "°",
       .min = -360,
       .max = 360,
       .help = "The direction that the agent or the player then faces. 0 is +Z, and 90 is +X."}};
};
SKULK_TYPE(PlaceCueType, place_cue_type);

struct DamageCueType : AgentCueType {
  DamageCueType()
      : AgentCueType({.tag = "damage",
                      .label = "Damage",
                      .icon = "strike",
                      .colour = cue_colour,
                      .sentence = "Damage[ {agent}] by {amount}[ {attribute}]",
                      .help = "Lowers an attribute, such as health, of an agent or the player."}) {}

  prop::Number amount{
      this,
      "amount",
      {.default_value = "25", .help = "How much to take from the attribute. A negative amount heals."}};
  prop::Setting attribute{
      this,
      "attribute",
      {.of = "attribute",
       .help = "The attribute to damage. Without one, the first in the attribute table is used."}};
};
SKULK_TYPE(DamageCueType, damage_cue_type);

struct SignalCueType : CueType {
  SignalCueType()
      : CueType({.tag = "signal",
                 .label = "Signal",
                 .icon = "wire",
                 .colour = cue_colour,
                 .sentence = "Send {send}[ to {to}]",
                 .help = "Gives an object a command, as a wire would."}) {}

  prop::Object to{
      this,
      "to",
      {.help = "The spawner, prop or agent that gets the command. Without one, the level's chart gets it."}};
  prop::Text send{this, "send", wire_type.send.facts};
};
SKULK_TYPE(SignalCueType, signal_cue_type);

struct SpawnCueType : CueType {
  SpawnCueType()
      : CueType({.tag = "spawn",
                 .label = "Spawn",
                 .icon = "spawner",
                 .colour = cue_colour,
                 .sentence = "Spawn a {archetype} at {position}",
                 .help = "Adds an agent, named as in #rat#1."}) {}

  prop::Archetype archetype{
      this, "archetype", {.required = true, .help = "The archetype of the agent to spawn."}};
  prop::Place position{this, "position", {.required = true, .help = "Where the agent appears."}};
};
SKULK_TYPE(SpawnCueType, spawn_cue_type);

struct PutObstacleCueType : CueType {
  PutObstacleCueType()
      : CueType(
            {.tag = "put-obstacle",
             .label = "Put an obstacle",
             .icon = "obstacle",
             .colour = cue_colour,
             .sentence = "Put the obstacle {name} at {position}",
             .help = "Adds a box that blocks paths, sight and sound, or moves the one that has this name."}) {
  }

  prop::Text name{this, "name", {.required = true, .help = "What to call it, in at most 63 bytes."}};
  prop::Place position{this, "position", {.required = true, .help = "The middle of its base."}};
  prop::Number facing{this,
                      "facing",
                      {.default_value = "0",
                       .unit = "°",
                       .min = -360,
                       .max = 360,
                       .help = "How it is turned. 0 is +Z, and 90 is +X."}};
  prop::Size size{this,
                  "size",
                  {.default_value = "1 1 1",
                   .unit = "m",
                   .min = 0.01,
                   .max = 100,
                   .help = "Its width, height and depth."}};
};
SKULK_TYPE(PutObstacleCueType, put_obstacle_cue_type);

struct RemoveObstacleCueType : CueType {
  RemoveObstacleCueType()
      : CueType({.tag = "remove-obstacle",
                 .label = "Remove an obstacle",
                 .icon = "obstacle",
                 .colour = cue_colour,
                 .sentence = "Remove the obstacle {name}",
                 .help = "Removes one that was added during the run."}) {}

  prop::Text name{this, "name", {.required = true, .help = "What it was called when it was added."}};
};
SKULK_TYPE(RemoveObstacleCueType, remove_obstacle_cue_type);

struct PlaytestType : TypeDecl {
  PlaytestType()
      : TypeDecl(
            {.tag = "playtest",
             .label = "Playtest",
             .icon = "playtest",
             .colour = Colour{0x52c981},
             .children = {&always_type, &never_type, &eventually_type, &let_type, &track_type, &move_cue_type,
                          &steer_cue_type, &look_cue_type, &walk_cue_type, &press_cue_type, &bot_cue_type,
                          &leave_cue_type, &noise_cue_type, &place_cue_type, &damage_cue_type,
                          &signal_cue_type, &spawn_cue_type, &put_obstacle_cue_type,
                          &remove_obstacle_cue_type},
             .help =
                 "Plays a level with scripted or recorded inputs, and checks assertions after every step."}) {
  }

  prop::Level level{
      this, "level", {.help = "The level to play. Without one, the project's start level is used."}};
  prop::Number seconds{this, "seconds", moment_facts("30", "How long the playtest runs, in game time.")};
  prop::Integer seed{
      this,
      "seed",
      {.default_value = "1",
       .min = 0,
       .help = "The seed that fixes the run's random choices, unless skulk test is given other seeds."}};
  prop::Text shows{this, "shows", {.help = "What the playtest proves, in your own words."}};
};
SKULK_TYPE(PlaytestType, playtest_type);

}  // namespace skulk
