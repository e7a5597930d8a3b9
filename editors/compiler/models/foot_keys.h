#pragma once

#include "runtime/data/animation/animation_def.h"

namespace skulk {

/// Fills in ClipDef::feet for the clips of each motion that locks feet.
void bake_foot_keys(AnimationDef& animation);

}  // namespace skulk
