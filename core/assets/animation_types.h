#pragma once

#include "core/assets/motion_types.h"
#include "core/assets/rig_types.h"

namespace skulk {

struct AnimationType : RigFileType {
  AnimationType()
      : RigFileType(
            {.tag = "animation",
             .label = "Animation",
             .icon = "animation",
             .colour = clip_colour,
             .children = {&source_type, &parameter_type, &clip_type, &blend_type, &animation_layer_type,
                          &look_type, &leg_type, &socket_type, &extra_type},
             .help = "A character, and all that it can play. The top element of an animation file."}) {}
  prop::Number scale{this,
                     "scale",
                     {.default_value = "1",
                      .unit = "×",
                      .min = 1e-6,
                      .max = 1e6,
                      .help = "Metres for each unit of the file."}};
  prop::Number height{this,
                      "height",
                      {.unit = "m",
                       .min = 0.01,
                       .max = 1000,
                       .help = "The character's height. Without one, it is measured from the meshes. An "
                               "agent of another height is scaled to match."}};
  prop::Member play{
      this, "play", {.of = "motion", .help = "What the base layer plays when nothing asks for another."}};
  prop::File chart{
      this, "chart", {.of = "animations", .help = "A state chart whose states choose what plays."}};
  prop::Member root{
      this, "root", {.of = "joint", .help = "The joint that root motion is read from, if not the hips."}};
  prop::Number lean{this,
                    "lean",
                    {.default_value = "1",
                     .unit = "×",
                     .min = 0,
                     .max = 3,
                     .help = "How far a character with legs leans into a turn. At 1, that is up to 12°."}};
  prop::Member tint{
      this, "tint", {.of = "material", .help = "The material that takes an archetype's colour."}};
};
SKULK_TYPE(AnimationType, animation_type);

}  // namespace skulk
