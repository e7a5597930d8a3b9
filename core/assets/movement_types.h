#pragma once

#include "core/assets/rule_types.h"

namespace skulk {

struct MovementType : RowType {
  MovementType()
      : RowType({.tag = "row",
                 .label = "Movement",
                 .icon = "jump",
                 .colour = Colour{0x5fd68a},
                 .help = "How a body moves that is swept through the solids, rather than kept to the "
                         "navmesh: it falls, jumps, rides platforms, dashes and swings."}) {}

  static PropertyFacts ranged(std::string_view usual, std::string_view unit, double least, double most,
                              std::string_view help, std::string_view label = {}) {
    return {.label = label, .default_value = usual, .unit = unit, .min = least, .max = most, .help = help};
  }

  prop::Number speed_up{this, "speed_up", ranged("0.3", "s", 0, 60, "From standing to walking speed.")};
  prop::Number sneak_speed_up{this, "sneak_speed_up",
                              ranged("0.2", "s", 0, 60, "The same, in a gait whose pace is below 1.")};
  prop::Number sprint_speed_up{this, "sprint_speed_up", ranged("0.8", "s", 0, 60, "And above 1.")};
  prop::Number slow_down{this, "slow_down", ranged("0.2", "s", 0, 60, "From top speed to standing.")};
  prop::Number air_slow_down{this, "air_slow_down", ranged("0.3", "s", 0, 60, "The same, in the air.")};
  prop::Number step_height{this, "step_height",
                           ranged("0.35", "m", 0, 5, "The highest step that it walks up.")};
  prop::Number slope{this, "slope", ranged("50", "°", 0, 75, "The steepest that it stands on.")};
  prop::Number jump_height{
      this, "jump_height",
      ranged("1.4", "m", 0.05, 50, "Of a whole jump. With its time, this sets gravity.")};
  prop::Number jump_seconds{this, "jump_seconds",
                            ranged("0.75", "s", 0.2, 10, "From take-off to landing, on the level.")};
  prop::Number jump_distance{
      this, "jump_distance",
      ranged("3.5", "m", 0, 40, "How far that goes at the top speed in the air, which it sets.")};
  prop::Number least_jump{
      this, "least_jump",
      ranged("0.35", "", 0.05, 1, "The share of the height and the time that the shortest press gives.",
             "Shortest jump")};
  prop::Number coyote_time{
      this, "late_jump",
      ranged("0.1", "s", 0, 1, "How long after walking off a ledge it can still jump.", "Coyote time")};
  prop::Number fall_speed{this, "fall_speed",
                          ranged("40", "m/s", 1, 200, "The fastest that gravity makes it fall.")};
  prop::Number friction{
      this, "friction",
      ranged("60", "m/s²", 0, 10'000, "How quickly a dash, a swing or a shove dies away on the ground.")};
  prop::Number drag{this, "drag", ranged("2", "m/s²", 0, 10'000, "And sideways in the air.")};
  prop::Number dash_speed{this, "dash_speed",
                          ranged("12", "m/s", 0, 200, "What a dash adds to its velocity.")};
  prop::Number dash_seconds{this, "dash_seconds",
                            ranged("0.15", "s", 0, 2, "How long a dash is free of gravity and friction.")};
  prop::Number hook_range{this, "hook_range",
                          ranged("12", "m", 0.5, 200, "Where a hook that has met nothing turns back.")};
  prop::Number hook_speed{this, "hook_speed", ranged("45", "m/s", 1, 500, "How fast it flies.")};
  prop::Number reel_speed{this, "reel_speed", ranged("10", "m/s", 0, 200, "The least speed along the rope.")};
  prop::Flag walks{
      this, "walks", {.default_value = "true", .help = "Otherwise the movement keys do nothing."}};
  prop::Flag side_on{this,
                     "side_on",
                     {.default_value = "false", .help = "It keeps its Z, and the mouse aims in that plane."}};
  prop::Flag shadows{this,
                     "shadows",
                     {.default_value = "true",
                      .help = "At a shadow wall, its shadow's footing holds it up where it has no floor."}};
};
SKULK_TYPE(MovementType, movement_type);

}  // namespace skulk
