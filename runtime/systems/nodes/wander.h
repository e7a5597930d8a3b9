#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct Wander : ActionType {
  Wander()
      : ActionType(
            {.tag = "Wander",
             .icon = "wander",
             .sentence = "Wander[ within {radius}][, at {pace} speed]",
             .help =
                 "Walks to a random spot, without leaving its leash or territory. Fails if it finds none."}) {
    needs_level = true;
  }

  prop::Number radius{this,
                      "radius",
                      {.default_value = "5",
                       .unit = "m",
                       .min = 0,
                       .max = 1000,
                       .help = "How far from where it started it roams, if it has neither leash nor "
                               "territory. At zero it then fails."}};
  prop::Number pace{this,
                    "pace",
                    {.default_value = "1",
                     .unit = "×",
                     .min = 0.01,
                     .max = 10,
                     .help = "A multiple of the archetype's speed."}};

  [[nodiscard]] Status start(const Node& node) const override {
    constexpr int tries = 24;
    const AgentContext& context = node.context;
    const Index territory = context.identity().duty.territory;
    const Prism* zone = territory == no_index ? nullptr : &context.loaded_level.definitions.zones[territory];
    Tether range = context.rules().tether;
    if (zone == nullptr && range.radius == infinity) range = {context.identity().home, node[radius]};

    // With no order given, it starts again when it resumes.
    if (range.radius > 0 && !context.may_search()) return Status::running;
    Bounds box = Bounds{range.anchor, range.anchor}.grown({range.radius, 0, range.radius});
    box.min.y = box.max.y = context.body().position.y;
    if (zone != nullptr) {
      const Bounds own = zone->bounds();
      box = {{std::max(box.min.x, own.min.x), zone->bottom, std::max(box.min.z, own.min.z)},
             {std::min(box.max.x, own.max.x), zone->top, std::min(box.max.z, own.max.z)}};
    }
    for (int attempt = 0; attempt < tries && range.radius > 0 && context.body().polygon != 0 && !box.empty();
         ++attempt) {
      Vec3 wanted{};
      for (int axis = 0; axis < 3; ++axis)
        wanted[axis] = context.mind.random.between(box.min[axis], box.max[axis]);
      const auto goal =
          context.navigation.nearest(wanted, context.rules(), {0.5F, snap_reach.y + box.size().y});
      if (!goal || !range.reaches(goal->position) || !suits(context, *goal, zone, glm::length(box.size())))
        continue;
      node.give({.kind = OrderKind::walk,
                 .goal = goal->position,
                 .within = 0.1F,
                 .rate = context.archetype.speed * node[pace],
                 .zone = territory});
      return Status::running;
    }
    return Status::failure;
  }

  [[nodiscard]] Status resume(const Node& node) const override {
    const Outcome outcome = node.outcome();
    if (outcome == Outcome::replaced) return start(node);
    return outcome == Outcome::under_way ? Status::running
           : outcome == Outcome::arrived ? Status::success
                                         : Status::failure;
  }

 private:
  /// Whether `goal` is reachable by a path that stays inside `zone`. An agent that is outside the zone may
  /// take any path in.
  static bool suits(const AgentContext& context, NavPoint goal, const Prism* zone, float span) {
    constexpr float margin = 0.2F;
    const Body& body = context.body();
    if (zone != nullptr &&
        (!zone->contains(goal.position) ||
         clearance(zone->outline, on_ground(goal.position), on_ground(goal.position)) < margin))
      return false;
    const NavPath* path = context.navigation.find_path({body.polygon, body.position}, goal, context.rules());
    if (path == nullptr) return false;
    // Reject long detours, such as to a spot just behind a long wall.
    if (zone == nullptr)
      return path->length() <= 2 * span + ground_distance(body.position, context.identity().home);
    if (!zone->contains(body.position)) return true;

    Vec3 last = body.position;
    for (const NavStretch& stretch : path->stretches) {
      for (const NavPoint& corner : stretch.corners) {
        if (!zone->contains(corner.position) ||
            clearance(zone->outline, on_ground(std::exchange(last, corner.position)),
                      on_ground(corner.position)) == 0)
          return false;
      }
    }
    return true;
  }
};

}  // namespace skulk::nodes
