#pragma once

#include "runtime/systems/animation/attachments.h"
#include "runtime/world/world.h"

namespace skulk {

/// Twelve steps of 0.2 m between two floors, and a route that goes up and down them at a slant.
inline constexpr auto stair_course = R"(<box id="landing" position="0 1.2 5.8" size="4 2.4 4"/>
<stairs id="stairs" position="0 1.2 2" size="4 2.4 3.6" riser="0.2"/>
<route id="r" mode="ping-pong"><point position="-1 0 -3" wait="0.5"/><point position="1 2.4 6" wait="0.5"/></route>
<agent id="a" archetype="guard" position="-1 0 -3" route="r"/>)";

struct StairWalk {
  float head_rise = 0;  ///< The most that the head rose or fell in one step, in metres.
  float climbed = 0;

  /// Plays the level's first agent for this many steps.
  static StairWalk of(World& world, Step steps) {
    const AnimationDef& animation = *animation_of(world.definitions(), world.state().identities[0]);
    ParallelFor one_thread;
    Poser poser;
    StairWalk walk;
    std::optional<float> last;
    for (Step step = 0; step < steps; ++step) {
      world.step(one_thread);
      const AgentPose pose = pose_of(world.loaded_level(), world.state(), 0, poser);
      const float head = origin_of(pose.placement * pose.joints[animation.look.joints.back()]).y;
      walk = {std::max(walk.head_rise, std::abs(head - last.value_or(head))),
              std::max(walk.climbed, world.state().bodies[0].position.y)};
      last = head;
    }
    return walk;
  }
};

}  // namespace skulk
