#pragma once

#include "samples/generator/stance.h"

namespace skulk {

struct QuadrupedJoints {
  Joint hips = 0;
  Joint spine = 0;
  Joint chest = 0;
  Joint neck = 0;
  Joint head = 0;
  Joint jaw = 0;
  Joint lid = 0;  ///< Opens with the jaw, for a body that is a box.
  std::array<Joint, 2> tail{};
  std::array<Joint, 4> feet{};  ///< Front left and right, then hind. Each has its knee and hip before it.
};

void add_quadruped_clips(Puppet& puppet, const QuadrupedJoints& joints);

}  // namespace skulk
