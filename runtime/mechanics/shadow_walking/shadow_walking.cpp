#include "runtime/mechanics/shadow_walking/shadow_walking.h"

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/level/world_terrain.h"
#include "runtime/systems/movement/body_step.h"

namespace skulk {

namespace {

void find_shadow(std::span<const LitWall> walls, Vec3 feet, Motor& motor) {
  motor.lit_wall = no_index;
  for (Index wall = 0; wall < walls.size() && motor.lit_wall == no_index; ++wall) {
    const auto spot = shadow_of(walls[wall], feet);
    motor.lit_wall = spot ? wall : no_index;
    motor.shadow = spot.value_or(Vec3(0));
  }
}

std::optional<Vec3> shadow_of_player(const State& state, Index player) {
  const Motor* motor = motor_of(state, player);
  return motor != nullptr && motor->lit_wall != no_index ? std::optional(motor->shadow) : std::nullopt;
}

/// Walls have no ids, so a body's wall is lost if their number changes.
void forget_walls(const Definitions& before, const Definitions& now, State& state) {
  if (shadow_walls.in(before).size() == shadow_walls.in(now).size()) return;
  for (Motor& motor : state.motors) {
    if (motor.lit_wall != no_index) motor = {};
  }
}

std::span<const Function> shadow_functions() {
  static constexpr std::array table{
      Function{"at_lit_wall",
               {takes::who},
               ValueKind::number,
               "Whether the agent's shadow falls on a shadow wall.",
               [](const AgentContext& context, const Arguments& in) {
                 return Value::of_truth(motor_named(context, in[0]).lit_wall != no_index);
               }},
      Function{"on_shadow",
               {takes::who},
               ValueKind::number,
               "Whether the agent is held up only by its shadow standing on another shadow.",
               [](const AgentContext& context, const Arguments& in) {
                 return Value::of_truth(motor_named(context, in[0]).is_on_virtual_floor != 0);
               }},
  };
  return table;
}

}  // namespace

std::vector<LitWall> lit_walls(const Definitions& level, const State& state) {
  std::vector<LitWall> walls;
  for (const ShadowWallDef& wall : shadow_walls.in(level)) {
    if (state.props[wall.light].is_on != 0)
      walls.push_back({wall.from, wall.to, wall.height, position_of_prop(level, state, wall.light)});
  }
  return walls;
}

std::vector<LitWall> ShadowWalking::walls_for(const BodyStep& step) const {
  return step.def.walks_on_shadows != 0 ? walls_in_(step.terrain) : std::vector<LitWall>();
}

std::optional<Vec3> ShadowWalking::follow_floor(const BodyStep& step, Vec3 place, Vec3 feet) const {
  const std::vector<LitWall> walls = walls_for(step);
  if (step.motor.lit_wall >= walls.size()) return std::nullopt;
  return in_line_with(walls[step.motor.lit_wall], place, feet);
}

bool ShadowWalking::find_floor(BodyStep& step, float lowest, float highest) const {
  CharacterController& body = step.body;
  const std::vector<LitWall> walls = walls_for(step);
  find_shadow(walls, body.feet, step.motor);
  if (step.motor.lit_wall == no_index) return false;
  const LitWall& wall = walls[step.motor.lit_wall];
  const std::vector<ShadowEdge> edges = shadow_edges(wall, casters_of(wall, step.terrain), body.feet);
  const auto above = std::ranges::upper_bound(edges, highest, {}, &ShadowEdge::height);
  if (above == edges.begin() || (above - 1)->height < lowest) return false;
  // A real floor within a body's height comes first.
  if (const auto floor = body.probe(-up * step.capsule.height); floor && body.can_stand_on(*floor))
    return false;
  const ShadowEdge& edge = *(above - 1);
  body.go(up * (edge.height - body.feet.y));
  step.stand_on(edge.height, step.hold_at(edge.piece, edge.caster), true);
  return true;
}

void ShadowWalking::finish(BodyStep& step) const {
  find_shadow(walls_for(step), step.body.feet, step.motor);
}

Mechanic shadow_walking_mechanic() {
  static const ShadowWalking in_worlds([](const Terrain& terrain) {
    const auto& world = dynamic_cast<const WorldTerrain&>(terrain);
    return lit_walls(world.definitions(), world.state());
  });
  return {.definitions = {&shadow_walls},
          .functions = shadow_functions,
          .ability = &in_worlds,
          .camera_subject = shadow_of_player,
          .migrate = forget_walls};
}

}  // namespace skulk
