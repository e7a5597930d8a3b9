#pragma once

#include "editors/compiler/models/gait_meter.h"
#include "runtime/systems/animation/attachments.h"
#include "runtime/world/world.h"

namespace skulk {

/// Twelve steps of 0.2 m between two floors, and a route that goes up and down them at a slant.
inline constexpr auto stair_course = R"(<box id="landing" position="0 1.2 5.8" size="4 2.4 4"/>
<stairs id="stairs" position="0 1.2 2" size="4 2.4 3.6" riser="0.2"/>
<route id="r" mode="ping-pong"><point position="-1 0 -3" wait="0.5"/><point position="1 2.4 6" wait="0.5"/></route>
<agent id="a" archetype="guard" position="-1 0 -3" route="r"/>)";

/// A level patrol with corners, stops, and a turn on the spot at each end.
inline constexpr auto corner_course = R"(<route id="r" mode="ping-pong"><point position="-4 0 -4" wait="1.5"/>
<point position="2 0 -4"/><point position="2 0 0" wait="1"/><point position="-2 0 2"/><point position="4 0 4" wait="1.5"/></route>
<agent id="a" archetype="guard" position="-4 0 -4" route="r"/>)";

struct StairWalk : GaitMeter::Reading {
  float climbed = 0;

  /// Plays the level's first agent for this many steps.
  static StairWalk of(World& world, Step steps) {
    const Identity identity = world.state().identities[0];
    GaitMeter meter(*animation_of(world.definitions(), identity),
                    world.definitions().archetypes[identity.archetype].height);
    ParallelFor one_thread;
    Poser poser;
    float climbed = 0;
    for (Step step = 0; step < steps; ++step) {
      world.step(one_thread);
      const AgentPose pose = pose_of(world.loaded_level(), world.state(), 0, poser);
      meter.add(pose.placement, pose.joints, [&](Vec3 foot) {
        const auto floor = world.loaded_level().collision->cast({foot + up, -up}, 3, Faces::front);
        return floor ? floor->position.y : 0;
      });
      climbed = std::max(climbed, world.state().bodies[0].position.y);
    }
    return {meter.reading(), climbed};
  }
};

}  // namespace skulk
