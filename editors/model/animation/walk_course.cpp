#include "editors/model/animation/walk_course.h"

#include "editors/model/base/rect.h"
#include "runtime/data/state/animator_pool.h"
#include "runtime/systems/animation/animate.h"
#include "runtime/systems/pose/poser.h"

namespace skulk {

namespace {

constexpr int step_count = 6;
constexpr float riser = 0.2F;
constexpr float tread = 0.3F;
constexpr float top = step_count * riser;
constexpr Rect stairs{{-1.5F, 0}, {1.5F, step_count* tread}};
constexpr Rect slope{{2.5F, -2.7F}, {5.5F, stairs.max.y}};
constexpr Rect landing{{stairs.min.x, stairs.max.y}, {slope.max.x, 5.5F}};

struct Stop {
  Vec2 place{};
  float wait = 0;  ///< Seconds. Without any, it is a corner.
};
constexpr auto stops = std::to_array<Stop>(
    {{{0, -3}, 0.5F}, {{0, 3.6F}}, {{4, 3.6F}, 1}, {{4, -5}}, {{0, -5}}, {{0, -1.5F}, 1}, {{0, -3}, 1}});

float unit_of(const AnimationDef& animation) {
  return animation.height / 1.8F;
}

Ground::Spot spot_at(Vec2 place) {
  const auto is_on = [place](const Rect& area) {
    return place.x >= area.min.x && place.x < area.max.x && place.y >= area.min.y && place.y < area.max.y;
  };
  const float run = slope.max.y - slope.min.y;
  if (is_on(stairs)) return {riser * (1 + std::floor(place.y / tread))};
  if (is_on(slope)) return {top * (place.y - slope.min.y) / run, glm::normalize(Vec3(0, run, -top))};
  return {is_on(landing) ? top : 0};
}

Mesh course_mesh() {
  constexpr float floor_size = 140;
  Mesh mesh;
  const auto add_block = [&](const Rect& area, float bottom, float height, Vec3 tint) {
    const Vec2 middle = (area.min + area.max) / 2.0F;
    const Vec2 size = area.max - area.min;
    mesh.append(unit_cube(),
                compose({middle.x, (bottom + height) / 2, middle.y}, {}, {size.x, height - bottom, size.y}),
                tint);
  };
  add_block({Vec2(-floor_size / 2), Vec2(floor_size / 2)}, -1, 0, Vec3(0.62F));
  add_block(landing, 0, top, Vec3(0.85F));
  for (int step = 0; step < step_count; ++step) {
    const auto below = static_cast<float>(step);
    add_block({{stairs.min.x, below * tread}, stairs.max}, below * riser, (below + 1) * riser,
              Vec3(step % 2 == 0 ? 1 : 0.9F));
  }
  const auto corner = [](float x, bool is_far, float height) {
    return Vec3(x, height, is_far ? slope.max.y : slope.min.y);
  };
  mesh.add_face({corner(slope.min.x, false, 0), corner(slope.min.x, true, top),
                 corner(slope.max.x, true, top), corner(slope.max.x, false, 0)});
  mesh.add_face(
      {corner(slope.min.x, false, 0), corner(slope.min.x, true, 0), corner(slope.min.x, true, top)});
  mesh.add_face(
      {corner(slope.max.x, false, 0), corner(slope.max.x, true, top), corner(slope.max.x, true, 0)});
  return mesh;
}

/// The body at each step, steered as an agent with the default acceleration and turn rate is.
std::vector<Body> bodies_round(float unit, float speed) {
  constexpr float turn_rate = 360;
  const float acceleration = 10 * unit;
  Body body{.position = Vec3(stops[0].place.x, 0, stops[0].place.y) * unit, .stance = Stance::standing};
  std::vector<Body> bodies;
  const auto pass_step = [&] {
    body.position += direction_of(body.yaw) * (body.speed * step_seconds);
    body.position.y = spot_at(on_ground(body.position) / unit).height * unit;
    bodies.push_back(body);
  };
  for (const auto& [place, wait] : stops) {
    const Vec3 goal = Vec3(place.x, 0, place.y) * unit;
    // It begins a corner one turning radius before it.
    const float near = wait > 0 ? 0.05F * unit : speed / glm::radians(turn_rate);
    while (ground_distance(goal, body.position) > std::max(near, body.speed * step_seconds)) {
      const float left = ground_distance(goal, body.position);
      const float heading = yaw_of(goal - body.position);
      body.yaw = turned_towards(body.yaw, heading, turn_rate);
      const bool must_turn_first = body.speed == 0 && std::abs(wrap_degrees(heading - body.yaw)) > 1;
      const float wanted = must_turn_first ? 0
                           : wait > 0      ? std::min(speed, std::sqrt(2 * acceleration * left))
                                           : speed;
      body.speed = std::min(wanted, body.speed + acceleration * step_seconds);
      pass_step();
    }
    if (wait > 0) body.speed = 0;
    for (Step step = 0; step < steps_in(wait); ++step) pass_step();
  }
  return bodies;
}

float slowest_forward_speed(const AnimationDef& animation) {
  float slowest = infinity;
  if (const Index usual = animation.layers[0].usual; usual != no_index) {
    const MotionDef& motion = animation.motions[usual];
    for (std::size_t axis = 0; axis < motion.axes.size(); ++axis) {
      const ParameterSource source = motion.axes[axis] == no_index
                                         ? ParameterSource::key
                                         : animation.parameters[motion.axes[axis]].source;
      for (const Vec2 point : motion.space.points) {
        const float along = point[static_cast<int>(axis)];
        if ((source == ParameterSource::speed || source == ParameterSource::forward) &&
            along > 0.7F * glm::length(point))
          slowest = std::min(slowest, along);
      }
    }
  }
  return slowest < infinity ? slowest : 1.5F * unit_of(animation);
}

}  // namespace

CourseGround::CourseGround(const AnimationDef& animation, const Frame& frame)
    : unit_(unit_of(animation)), placement_(frame.placement()) {}

std::optional<Ground::Spot> CourseGround::under(Vec2 place, float reach) const {
  const Spot spot = spot_at(on_ground(transform_point(placement_, {place.x, 0, place.y})) / unit_);
  const float height = spot.height * unit_ - origin_of(placement_).y;
  return std::abs(height) <= reach ? std::optional(Spot{height, spot.normal * Mat3(placement_)})
                                   : std::nullopt;
}

PlacedGeometry course_geometry(const AnimationDef& animation) {
  static const auto geometry = std::make_shared<const Geometry>(Geometry::of(course_mesh()));
  return {geometry, compose({}, {}, Vec3(unit_of(animation)))};
}

std::unique_ptr<Lap> Lap::walk(Report& report, const Character& character, const NodeLibrary& library,
                               float speed) {
  /// In body heights a second. Outside them, a lap would take minutes, or miss its corners.
  constexpr Vec2 speed_limits{0.15F, 5};
  const std::shared_ptr<const LoadedLevel> level = level_for_rehearsal(report, character, library);
  if (!level) return nullptr;
  const AnimationDef& animation = character.def;
  const float unit = unit_of(animation);
  auto lap = std::make_unique<Lap>();
  lap->speed = std::clamp(speed > 0 ? speed : slowest_forward_speed(animation),
                          speed_limits.x * animation.height, speed_limits.y * animation.height);
  const std::vector<Body> bodies = bodies_round(unit, lap->speed);
  World world(level, 1);
  world.act(
      0, [&](const AgentContext& context) { context.animation_state()->last_position = bodies[0].position; });
  GaitMeter meter(animation, animation.height);
  Poser poser;
  for (std::size_t step = 1; step < bodies.size(); ++step) {
    // As in Play, it is animated before it moves, and drawn afterwards.
    world.act(
        0, [&](const AgentContext& context) { animate(context, bodies[step - 1], context.is_think_step()); });
    world.skip_to(world.state().step + 1);
    const Body& body = bodies[step];
    const Frame& frame = lap->frames.emplace_back(
        Frame{animator_of(world.definitions(), world.state(), 0),
              {on_ground(body.position), body.yaw},
              body.position.y,
              world.state().animation_states[0].travel_to(body.position, body.yaw, 1)});
    const CourseGround ground(animation, frame);
    meter.add(frame.placement(), poser.pose(animation, frame.animator, &ground, frame.moved),
              [unit](Vec3 foot) { return spot_at(on_ground(foot) / unit).height * unit; });
  }
  lap->reading = meter.reading();
  return lap;
}

const Frame& Lap::at(float time) const {
  return frames[static_cast<std::size_t>(
      std::clamp<std::ptrdiff_t>(std::lround(time * steps_per_second), 0, std::ssize(frames) - 1))];
}

}  // namespace skulk
