#pragma once

#include "core/schema/choices.h"
#include "core/schema/type.h"

namespace skulk {

// The row types of the gameplay tables (attributes, effects, senses and speech lines), and player inputs.

struct RowType : TypeDecl {
  using TypeDecl::TypeDecl;

  prop::Id id{
      this, "id", {.required = true, .help = "The name that tables, objects and scripts use for this row."}};
};

struct AttributeType : RowType {
  AttributeType()
      : RowType({.tag = "row",
                 .label = "Attribute",
                 .icon = "attribute",
                 .colour = Colour{0xf0607a},
                 .help = "A number that every agent has, such as health. An archetype's column attribute.ID "
                         "sets that archetype's own maximum."}) {}

  prop::Number min{this, "min", {.default_value = "0", .help = "The attribute's lowest value."}};
  prop::Number max{this, "max", {.default_value = "100", .help = "The attribute's highest value."}};
  prop::Number start{
      this, "start", {.help = "The attribute's starting value. Without one, it starts at its maximum."}};
  prop::Number regeneration{
      this,
      "regeneration",
      {.default_value = "0", .unit = "/s", .help = "How much the attribute gains by itself each second."}};
  prop::Number delay{this,
                     "delay",
                     {.default_value = "0",
                      .unit = "s",
                      .min = 0,
                      .max = 86'400,
                      .help = "How long regeneration pauses after a loss."}};
  prop::Flag vital{this,
                   "vital",
                   {.default_value = "false",
                    .help = "Whether an agent dies when this attribute runs out. Each hit on a vital "
                            "attribute also gives the agent the event hurt."}};
  prop::Flag meter{this,
                   "meter",
                   {.default_value = "false",
                    .help = "Whether the player's value of this attribute is shown on screen as a bar."}};
  prop::Tint colour{
      this, "colour", {.default_value = "#f0607a", .help = "The colour of the attribute's meter on screen."}};
};
SKULK_TYPE(AttributeType, attribute_type);

struct EffectType : RowType {
  EffectType()
      : RowType({.tag = "row",
                 .label = "Effect",
                 .icon = "effect",
                 .colour = Colour{0xc58cff},
                 .help = "A change to an attribute or to speed, at once or for a time. Applying one again "
                         "only restarts its timer."}) {}

  prop::Setting attribute{
      this, "attribute", {.of = "attribute", .help = "The attribute that the effect changes."}};
  prop::Number change{this,
                      "change",
                      {.default_value = "0",
                       .help = "The amount added to the attribute at once. A negative amount is damage."}};
  prop::Number rate{this,
                    "rate",
                    {.default_value = "0",
                     .unit = "/s",
                     .help = "The amount added to the attribute each second while the effect lasts."}};
  prop::Number speed{this,
                     "speed",
                     {.default_value = "1",
                      .unit = "×",
                      .min = 0,
                      .max = 10,
                      .help = "What the agent's speed is multiplied by while the effect lasts."}};
  prop::Number seconds{this,
                       "seconds",
                       {.default_value = "0",
                        .unit = "s",
                        .min = 0,
                        .max = 86'400,
                        .help = "How long the effect lasts. From an aura or a zone, it lasts at least while "
                                "the agent is inside."}};
  prop::Tint colour{this,
                    "colour",
                    {.default_value = "#c58cff",
                     .help = "The colour of the effect's ring, and of an aura that applies the effect."}};
};
SKULK_TYPE(EffectType, effect_type);

struct SenseType : RowType {
  SenseType()
      : RowType({.tag = "row",
                 .label = "Senses",
                 .icon = "eye",
                 .colour = Colour{0xffd75c},
                 .help = "How an archetype sees, hears and feels others, and what it makes of that."}) {}

  static PropertyFacts share(std::string_view fallback, std::string_view help, std::string_view label = "") {
    return {.label = label, .default_value = fallback, .min = 0, .max = 1, .help = help};
  }
  static PropertyFacts metres(std::string_view fallback, std::string_view help) {
    return {.default_value = fallback, .unit = "m", .min = 0, .max = 100'000, .help = help};
  }

  prop::TagList notices{
      this,
      "notices",
      {.default_value = "player",
       .help = "The agent senses only characters with one of these tags, and hears their footsteps."}};
  prop::Number range{this, "range",
                     metres("14", "How far the agent sees a character that stands in full light.")};
  prop::Number focus{this,
                     "focus",
                     {.default_value = "70",
                      .unit = "°",
                      .min = 0,
                      .max = 360,
                      .help = "The width of the inner vision cone, in which the agent sees best."}};
  prop::Number periphery{
      this,
      "periphery",
      {.default_value = "160",
       .unit = "°",
       .min = 0,
       .max = 360,
       .help = "The width of the outer vision cone, beyond which the agent sees nothing."}};
  prop::Number periphery_gain{
      this, "periphery_gain",
      share("0.35",
            "How fast awareness rises in the outer vision cone, as a share of its rate in the inner cone.")};
  prop::Number dark_range{this, "dark_range",
                          share("0.3",
                                "The share of the sight range that is left when the character to be seen "
                                "stands in total darkness.")};
  prop::Number close{
      this, "close",
      metres("1.6",
             "The agent sees a hiding character that is within this distance and in its inner vision cone.")};
  prop::Number hearing{
      this,
      "hearing",
      {.default_value = "1",
       .unit = "×",
       .min = 0,
       .max = 100,
       .help = "What a noise's range is multiplied by for this listener. At zero the agent is deaf."}};
  prop::Number wall_muffling{this, "wall_muffling",
                             metres("8", "The range that a noise loses in each wall.")};
  prop::Number presence{
      this, "presence",
      metres("0",
             "Within this distance the agent is fully aware of a character at once, even through walls.")};
  prop::Plot rise{this,
                  "rise",
                  {.default_value = "0=4 0.4=2 1=0.6",
                   .unit = "/s",
                   .help = "Awareness gained each second while the agent sees a character, by distance: from "
                           "0 beside the agent to 1 at the end of its range."}};
  prop::Plot decay{
      this,
      "decay",
      {.default_value = "0=0 2=0.05 6=0.25",
       .unit = "/s",
       .help = "Awareness lost each second, by the seconds since the agent last sensed the character."}};
  prop::Number suspicious_at{this, "suspicious_at",
                             share("0.35", "The awareness at which a calm agent becomes suspicious.")};
  prop::Number calm_at{this, "calm_at",
                       share("0.1", "The agent becomes calm again when its awareness falls to this.")};
  prop::Number alert_at{this, "alert_at", share("1", "The awareness at which the agent becomes alert.")};
  prop::Number doubtful_at{
      this, "doubtful_at",
      share("0.6", "An alert agent goes back to suspicious when its awareness falls to this.",
            "Leaves alert at")};
  prop::Number memory{this,
                      "memory",
                      {.default_value = "20",
                       .unit = "s",
                       .min = 0,
                       .max = 86'400,
                       .help = "How long the agent remembers a last known position or a stimulus."}};
  prop::Number nearness{this,
                        "nearness",
                        {.default_value = "1",
                         .min = 0,
                         .max = 100,
                         .help = "The bonus for being near, when the agent scores characters to choose a "
                                 "target. Full awareness adds 1."}};
  prop::Number loyalty{
      this,
      "loyalty",
      {.default_value = "0.2",
       .min = 0,
       .max = 100,
       .help =
           "The bonus for being the current target, when the agent scores characters to choose a target."}};
  prop::Flag spots_amiss{this,
                         "spots_amiss",
                         {.label = "Notices changed props",
                          .default_value = "false",
                          .help = "Whether the agent notices a door, a light or loot that is not in its "
                                  "normal state. It then gets amiss.door, amiss.light or amiss.loot."}};
  prop::Number shares{
      this, "shares",
      metres("0",
             "While the agent is alert and senses its target, it tells the members of its squad within this "
             "distance. They get squad.target, and that target. Off at 0.")};
};
SKULK_TYPE(SenseType, sense_type);

struct SpeechLineType : RowType {
  SpeechLineType()
      : RowType({.tag = "row",
                 .label = "Line",
                 .icon = "comment",
                 .colour = Colour{0xdfe6f0},
                 .help = "A line of speech for the Say node."}) {}

  prop::Text topic{
      this,
      "topic",
      {.required = true, .help = "The line's topic. Say picks at random among the lines on a topic."}};
  prop::Text text{
      this,
      "text",
      {.required = true,
       .help = "The text of the line. {landmark} is replaced by the name of the nearest landmark."}};
  prop::Number seconds{this,
                       "seconds",
                       {.default_value = "2.5",
                        .unit = "s",
                        .min = 0.1,
                        .max = 600,
                        .help = "How long the line's speech bubble is shown."}};
  prop::File sound{this, "sound", {.of = "sounds", .help = "A WAV file to play with the line."}};
};
SKULK_TYPE(SpeechLineType, speech_line_type);

/// The id of the input whose key is shown in interaction prompts.
inline constexpr std::string_view use_input = "use";

struct InputType : TypeDecl {
  InputType()
      : TypeDecl({.tag = "input",
                  .label = "Input",
                  .icon = "input",
                  .colour = Colour{0x5fd68a},
                  .help = "A named action for the player's brain, with its key or button."}) {}

  prop::Id id{this,
              "id",
              {.required = true,
               .help = "The name for held() and Pressed. The player's chart hears press.ID. Prompts show the "
                       "key of the one called use."}};
  prop::Text key{
      this,
      "key",
      {.required = true,
       .help = "A letter or a digit, Space, Shift, Ctrl, Tab, or Left, Middle or Right for a mouse button."}};
  prop::Text label{this, "label", {.help = "The input's name on screen. Without one, its id is shown."}};
  prop::Number buffer{this,
                      "buffer",
                      {.default_value = "0.3",
                       .unit = "s",
                       .min = 0,
                       .max = 60,
                       .help = "How long a press waits for a Pressed node to take it up."}};
};
SKULK_TYPE(InputType, input_type);

}  // namespace skulk
