#pragma once

#include "core/schema/choices.h"
#include "core/schema/type.h"

namespace skulk {

// The row types of the gameplay tables (attributes, effects, senses and speech lines), and player inputs.

struct RowType : TypeDecl {
  using TypeDecl::TypeDecl;

  prop::Id id{this, "id", {.required = true, .help = "The name that others use."}};
};

struct AttributeType : RowType {
  AttributeType()
      : RowType({.tag = "row",
                 .label = "Attribute",
                 .icon = "attribute",
                 .colour = Colour{0xf0607a},
                 .help = "A number that every agent has, such as health. An archetype's column attribute.ID "
                         "sets its own most."}) {}

  prop::Number min{this, "min", {.default_value = "0", .help = "The least that it can be."}};
  prop::Number max{this, "max", {.default_value = "100", .help = "The most."}};
  prop::Number start{this, "start", {.help = "What it starts as, if not full."}};
  prop::Number regeneration{
      this, "regeneration", {.default_value = "0", .unit = "/s", .help = "How it changes by itself."}};
  prop::Number delay{this,
                     "delay",
                     {.default_value = "0",
                      .unit = "s",
                      .min = 0,
                      .max = 86'400,
                      .help = "How long after a loss it regenerates again."}};
  prop::Flag vital{
      this,
      "vital",
      {.default_value = "false", .help = "An agent dies when it runs out, and hears hurt at each loss."}};
  prop::Flag meter{this, "meter", {.default_value = "false", .help = "The player's is shown on screen."}};
  prop::Tint colour{this, "colour", {.default_value = "#f0607a", .help = "Of its meter."}};
};
SKULK_TYPE(AttributeType, attribute_type);

struct EffectType : RowType {
  EffectType()
      : RowType({.tag = "row",
                 .label = "Effect",
                 .icon = "effect",
                 .colour = Colour{0xc58cff},
                 .help = "A change to an attribute or to speed, at once or for a time. An agent can be under "
                         "four. Applying one again only makes it last."}) {}

  prop::Setting attribute{this, "attribute", {.of = "attribute", .help = "The one that it changes."}};
  prop::Number change{this, "change", {.default_value = "0", .help = "What is added at once."}};
  prop::Number rate{
      this, "rate", {.default_value = "0", .unit = "/s", .help = "What is added while it lasts."}};
  prop::Number speed{this,
                     "speed",
                     {.default_value = "1",
                      .unit = "×",
                      .min = 0,
                      .max = 10,
                      .help = "What speed is multiplied by while it lasts."}};
  prop::Number seconds{
      this,
      "seconds",
      {.default_value = "0",
       .unit = "s",
       .min = 0,
       .max = 86'400,
       .help = "How long it lasts. From an aura or a zone, it lasts at least while the agent is inside."}};
  prop::Tint colour{this, "colour", {.default_value = "#c58cff", .help = "Of its ring, and of an aura."}};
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

  prop::TagList notices{this,
                        "notices",
                        {.default_value = "player",
                         .help = "It senses those with one of these tags, and hears their footsteps."}};
  prop::Number range{this, "range", metres("14", "How far it sees in full light.")};
  prop::Number focus{this,
                     "focus",
                     {.default_value = "70",
                      .unit = "°",
                      .min = 0,
                      .max = 360,
                      .help = "The width of the cone in which it sees best."}};
  prop::Number periphery{this,
                         "periphery",
                         {.default_value = "160",
                          .unit = "°",
                          .min = 0,
                          .max = 360,
                          .help = "The width of the cone in which it sees at all."}};
  prop::Number periphery_gain{this, "periphery_gain",
                              share("0.35", "The share of the rise that is left outside the focus.")};
  prop::Number dark_range{
      this, "dark_range",
      share("0.3", "The share of its range that is left when the other stands in the dark.")};
  prop::Number close{this, "close", metres("1.6", "Within this, and in its focus, it finds one who hides.")};
  prop::Number hearing{this,
                       "hearing",
                       {.default_value = "1",
                        .unit = "×",
                        .min = 0,
                        .max = 100,
                        .help = "What a noise's range is multiplied by. At zero it is deaf."}};
  prop::Number wall_muffling{this, "wall_muffling",
                             metres("8", "The range that a noise loses in each wall.")};
  prop::Number presence{this, "presence",
                        metres("0", "Within this it is aware at once, whatever lies between.")};
  prop::Plot rise{this,
                  "rise",
                  {.default_value = "0=4 0.4=2 1=0.6",
                   .unit = "/s",
                   .help = "Awareness gained while it sees, by how far off the other is: from 0 beside it to "
                           "1 at the end of its range."}};
  prop::Plot decay{this,
                   "decay",
                   {.default_value = "0=0 2=0.05 6=0.25",
                    .unit = "/s",
                    .help = "Awareness lost, by the seconds since it last sensed the other."}};
  prop::Number suspicious_at{this, "suspicious_at",
                             share("0.35", "The awareness at which it becomes suspicious.")};
  prop::Number calm_at{this, "calm_at", share("0.1", "The awareness at which it is calm again.")};
  prop::Number alert_at{this, "alert_at", share("1", "The awareness at which it becomes alert.")};
  prop::Number doubtful_at{
      this, "doubtful_at",
      share("0.6", "The awareness at which it is only suspicious again.", "Leaves alert at")};
  prop::Number memory{this,
                      "memory",
                      {.default_value = "20",
                       .unit = "s",
                       .min = 0,
                       .max = 86'400,
                       .help = "How long it remembers a last known position or a stimulus."}};
  prop::Number nearness{this,
                        "nearness",
                        {.default_value = "1",
                         .min = 0,
                         .max = 100,
                         .help = "What being near adds to a target's score. Full awareness adds 1."}};
  prop::Number loyalty{
      this,
      "loyalty",
      {.default_value = "0.2", .min = 0, .max = 100, .help = "What being its target already adds."}};
  prop::Flag spots_amiss{
      this,
      "spots_amiss",
      {.label = "Notices changed props",
       .default_value = "false",
       .help = "It hears amiss.door, amiss.light or amiss.loot on seeing one that is not as expected."}};
};
SKULK_TYPE(SenseType, sense_type);

struct SpeechLineType : RowType {
  SpeechLineType()
      : RowType({.tag = "row",
                 .label = "Line",
                 .icon = "comment",
                 .colour = Colour{0xdfe6f0},
                 .help = "Something that Say can speak."}) {}

  prop::Text topic{
      this, "topic", {.required = true, .help = "Say picks at random among the lines on a topic."}};
  prop::Text text{
      this,
      "text",
      {.required = true, .help = "The words. {landmark} stands for the nearest marker that is one."}};
  prop::Number seconds{
      this,
      "seconds",
      {.default_value = "2.5", .unit = "s", .min = 0.1, .max = 600, .help = "How long its bubble shows."}};
  prop::File sound{this, "sound", {.of = "sounds", .help = "A WAV file to play with it."}};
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
  prop::Text label{this, "label", {.help = "What the screen calls it, if not by its id."}};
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
