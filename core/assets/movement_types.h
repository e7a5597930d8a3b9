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

  prop::Number speed_up{this, "speed_up",
                        ranged("0.3", "s", 0, 60, "The time to accelerate from standing to walking speed.")};
  prop::Number sneak_speed_up{this, "sneak_speed_up",
                              ranged("0.2", "s", 0, 60,
                                     "The time to accelerate from standing while sneaking, which is when "
                                     "gait() has set a pace below 1.")};
  prop::Number sprint_speed_up{this, "sprint_speed_up",
                               ranged("0.8", "s", 0, 60,
                                      "The time to accelerate from standing while sprinting, which is when "
                                      "gait() has set a pace above 1.")};
  prop::Number slow_down{this, "slow_down",
                         ranged("0.2", "s", 0, 60, "The time to stop from top speed on the ground.")};
  prop::Number air_slow_down{this, "air_slow_down",
                             ranged("0.3", "s", 0, 60, "The time to stop from top speed in the air.")};
  prop::Number step_height{this, "step_height",
                           ranged("0.35", "m", 0, 5, "The highest step that the body can walk up.")};
  prop::Number slope{this, "slope",
                     ranged("50", "°", 0, 75, "The steepest slope that the body can stand on.")};
  prop::Number jump_height{
      this, "jump_height",
      ranged("1.4", "m", 0.05, 50,
             "The height of a full jump. Together with the jump's time, this sets gravity.")};
  prop::Number jump_seconds{
      this, "jump_seconds",
      ranged("0.75", "s", 0.2, 10, "The time of a full jump, from take-off to landing on level ground.")};
  prop::Number jump_distance{
      this, "jump_distance",
      ranged("3.5", "m", 0, 40, "How far a full jump goes. This sets the top speed in the air.")};
  prop::Number least_jump{
      this, "least_jump",
      ranged("0.35", "", 0.05, 1, "The share of a full jump's height and time that the shortest press gives.",
             "Shortest jump")};
  prop::Number coyote_time{
      this, "late_jump",
      ranged("0.1", "s", 0, 1, "How long after walking off a ledge the body can still jump.", "Coyote time")};
  prop::Number fall_speed{this, "fall_speed",
                          ranged("40", "m/s", 1, 200, "The fastest that gravity makes the body fall.")};
  prop::Number friction{
      this, "friction",
      ranged("60", "m/s²", 0, 10'000, "How quickly a dash, a swing or a shove dies away on the ground.")};
  prop::Number drag{
      this, "drag",
      ranged("2", "m/s²", 0, 10'000,
             "How quickly the horizontal speed from a dash, a swing or a shove dies away in the air.")};
  prop::Number dash_speed{this, "dash_speed",
                          ranged("12", "m/s", 0, 200, "The speed that a dash adds to the body's velocity.")};
  prop::Number dash_seconds{this, "dash_seconds",
                            ranged("0.15", "s", 0, 2, "How long a dash is free of gravity and friction.")};
  prop::Number hook_range{
      this, "hook_range",
      ranged("12", "m", 0.5, 200,
             "How far the grappling hook flies before it turns back, if it hits nothing.")};
  prop::Number hook_speed{this, "hook_speed",
                          ranged("45", "m/s", 1, 500, "How fast the grappling hook flies.")};
  prop::Number reel_speed{
      this, "reel_speed",
      ranged("10", "m/s", 0, 200,
             "The minimum speed at which the grappling hook reels the body in along the rope.")};
  prop::Flag walks{this,
                   "walks",
                   {.default_value = "true",
                    .help = "Whether the body can walk. When off, the movement keys do nothing."}};
  prop::Flag side_on{
      this,
      "side_on",
      {.default_value = "false",
       .help = "For side-scrollers: the body keeps its Z position, and the mouse aims in that plane."}};
  prop::Flag shadows{this,
                     "shadows",
                     {.default_value = "true",
                      .help = "At a shadow wall, the body is held up without a floor wherever its shadow "
                              "stands on another shadow."}};
};
SKULK_TYPE(MovementType, movement_type);

}  // namespace skulk
