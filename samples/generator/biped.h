#pragma once

#include "samples/generator/stance.h"

namespace skulk {

struct BipedJoints {
  struct Side {
    Joint upper_arm = 0;
    Joint forearm = 0;
    Joint hand = 0;
    Joint thigh = 0;
    Joint shin = 0;
    Joint foot = 0;
  };
  Joint hips = 0;
  Joint spine = 0;
  Joint chest = 0;
  Joint neck = 0;
  Joint head = 0;
  std::array<Side, 2> sides;  ///< Left, and right.
};

void add_biped_clips(Puppet& puppet, const BipedJoints& joints);
/// With both hands on a rifle.
void add_soldier_clips(Puppet& puppet, const BipedJoints& joints);

}  // namespace skulk
