#include "runtime/navigation/steering.h"

#include <algorithm>

namespace skulk {
namespace {

constexpr Step patience = 3 * steps_per_second;
constexpr Index few_polygons_left = 8;
constexpr float at_corner = 0.02F;  // Metres. Nearer than this, a corner gives no steady direction.

struct Wish {
  float yaw = 0;
  float speed = 0;
  Index link = no_index;  ///< To start across.
};

void finish(const Turn& turn, Outcome outcome) {
  turn.mover.outcome = outcome;
  turn.mover.corridor = {};
  turn.mind.woken = 1;
}

bool plan(const Turn& turn) {
  NavQuery& navigation = turn.navigation;
  const Body& body = turn.body();
  NavRules rules = turn.rules();
  const auto goal = navigation.nearest(turn.mover.order.goal, rules);
  if (!goal || body.polygon == 0) return false;
  const NavPath* path = navigation.find_path({body.polygon, body.position}, *goal, rules);
  // Towards what its leash does not reach, it goes as far as it can and strains.
  if (path == nullptr && std::exchange(rules.tether, {}).radius < infinity)
    path = navigation.find_path({body.polygon, body.position}, *goal, rules);
  if (path == nullptr) return false;

  const NavStretch& first = path->stretches.front();
  Corridor& corridor = turn.mover.corridor = {.link = first.link};
  corridor.count = std::min(size_of(first.polygons), size_of(corridor.polygons));
  std::copy_n(first.polygons.begin(), corridor.count, corridor.polygons.begin());
  corridor.is_whole = corridor.count == first.polygons.size() ? 1 : 0;
  corridor.end = corridor.is_whole != 0 ? first.corners.back().position
                                        : navigation.mesh()[corridor.polygons.back()].centre;
  return true;
}

/// Makes the corridor start at the body's polygon. False if the body has strayed too far for that.
bool trim_corridor(const Turn& turn) {
  Corridor& corridor = turn.mover.corridor;
  const PolyRef here = turn.body().polygon;
  PolyRef* const begin = corridor.polygons.data();
  PolyRef* const end = begin + corridor.count;
  if (PolyRef* const found = std::find(begin, end, here); found != end) {
    PolyRef* const kept_end = std::shift_left(begin, end, found - begin);
    std::fill(kept_end, end, 0);
    corridor.count = static_cast<Index>(kept_end - begin);
    return true;
  }
  return false;
}

bool keep_corridor_current(const Turn& turn) {
  const Corridor& corridor = turn.mover.corridor;
  const bool usable = trim_corridor(turn) && (corridor.is_whole != 0 || corridor.count > few_polygons_left);
  return usable || plan(turn);
}

/// The fastest that it can go and still turn onto a point that lies `off_course` degrees to its side.
float cornering_speed(float off_course, float distance, float turn_rate) {
  const float angle = glm::radians(std::abs(off_course));
  return glm::radians(turn_rate) * distance / std::max(2 * std::sin(angle), 1e-3F) / 2;
}

Wish follow_corridor(const Turn& turn) {
  const Body& body = turn.body();
  const Order& order = turn.mover.order;
  const Corridor& corridor = turn.mover.corridor;
  if (!keep_corridor_current(turn)) {
    finish(turn, Outcome::failed);
    return {body.yaw, 0};
  }

  std::array<Vec3, 5> corners{};
  const std::size_t count = turn.navigation.corners(body.position, corridor.end,
                                                    {corridor.polygons.data(), corridor.count}, corners);
  float remaining = 0;
  for (std::size_t i = 1; i < count; ++i) remaining += ground_distance(corners[i - 1], corners[i]);
  const bool is_near = corridor.is_whole != 0 && count < corners.size();
  if (is_near && corridor.link != no_index && remaining <= std::max(at_corner, body.speed * step_seconds))
    return {body.yaw, 0, corridor.link};
  const bool sees_end = is_near && corridor.link == no_index;
  if (sees_end && remaining <= std::max({order.within, at_corner, body.speed * step_seconds})) {
    finish(turn, Outcome::arrived);
    return {body.yaw, order.kind == OrderKind::walk_through ? body.speed : 0};
  }

  std::size_t next = std::min<std::size_t>(1, count - 1);
  while (next + 1 < count && ground_distance(body.position, corners[next]) < at_corner) ++next;
  const float yaw = yaw_of(corners[next] - body.position);
  const float off_course = wrap_degrees(yaw - body.yaw);
  float speed = std::min(
      order.rate * std::max(0.0F, std::cos(glm::radians(off_course))),
      cornering_speed(off_course, ground_distance(body.position, corners[next]), turn.archetype.turn_rate));
  if (sees_end && order.kind == OrderKind::walk) {
    const float braking_room = std::max(remaining - order.within - body.speed * step_seconds, at_corner / 4);
    speed = std::min(speed, std::sqrt(2 * turn.archetype.acceleration * braking_room));
  }
  return {yaw, speed};
}

/// At its walking speed, since a link has no corners to slow down for.
Body cross_link(const Turn& turn, Body body) {
  const NavMesh::Link& link = turn.navigation.mesh().links()[body.link];
  const float most_turn = turn.archetype.turn_rate * step_seconds;
  body.speed = std::max({turn.mover.order.walks() ? turn.mover.order.rate : 0, turn.archetype.speed, 0.5F});
  body.crossed = std::min(1.0F, body.crossed + body.speed * step_seconds / std::max(link.length(), 0.01F));
  body.yaw = wrap_degrees(body.yaw +
                          std::clamp(wrap_degrees(yaw_of(link.to.position - link.from.position) - body.yaw),
                                     -most_turn, most_turn));
  body.position = point_on_link(link.from.position, link.to.position, body.crossed);
  body.polygon = link.to.polygon;
  turn.mover.corridor = {};
  return body.crossed < 1 ? body : Body{link.to.position, body.yaw, body.speed, link.to.polygon};
}

}  // namespace

NavPoint move_towards(const Turn& turn, const Body& body, Vec3 target) {
  const NavRules rules = turn.rules();
  const NavPoint from{body.polygon, body.position};
  const Vec3 anchor = rules.tether.anchor;
  const float rope = std::max(rules.tether.radius, ground_distance(anchor, body.position));

  if (const float stretched = ground_distance(anchor, target); stretched > rope)
    target = glm::mix(Vec3(anchor.x, target.y, anchor.z), target, (rope - 1e-3F) / stretched);

  const NavPoint reached = turn.navigation.slide(from, target, rules);
  if (ground_distance(anchor, reached.position) > rope) return from;
  const Prism* zone =
      turn.mover.order.zone == no_index ? nullptr : &turn.stage.definitions.zones[turn.mover.order.zone];
  return zone != nullptr && zone->contains(body.position) && !zone->contains(reached.position) ? from
                                                                                               : reached;
}

void sense_progress(const Turn& turn) {
  Mover& mover = turn.mover;
  const Body& body = turn.body();
  const bool walking = mover.order.walks() && mover.outcome == Outcome::under_way;
  const bool progressed = glm::distance(body.position, mover.last_progress.position) > at_corner ||
                          std::abs(wrap_degrees(body.yaw - mover.last_progress.yaw)) > 1;
  if (!walking || progressed) {
    mover.last_progress = body;
    mover.last_progress_step = turn.now;
  } else if (turn.now - mover.last_progress_step > patience) {
    turn.emit(EventKind::stuck);
    mover.last_progress_step = turn.now;
    finish(turn, Outcome::failed);
  }
}

Body steer(const Turn& turn) {
  Body body = turn.body();
  if (body.link != no_index) return cross_link(turn, body);
  const Order& order = turn.mover.order;
  Wish wish{body.yaw, 0};
  float turn_rate = turn.archetype.turn_rate;
  if (order.kind == OrderKind::face) {
    wish.yaw = order.yaw;
    turn_rate = std::min(turn_rate, order.rate);
  } else if (order.walks() && turn.mover.outcome == Outcome::under_way) {
    wish = follow_corridor(turn);
  }

  if (wish.link != no_index &&
      turn.rules().tether.reaches(turn.navigation.mesh().links()[wish.link].to.position)) {
    body.link = wish.link;
    return cross_link(turn, body);
  }

  const float most_turn = turn_rate * step_seconds;
  const float most_change = turn.archetype.acceleration * step_seconds;
  body.yaw = wrap_degrees(body.yaw + std::clamp(wrap_degrees(wish.yaw - body.yaw), -most_turn, most_turn));
  body.speed = std::clamp(wish.speed, body.speed - most_change, body.speed + most_change);
  if (body.speed > 0) {
    const NavPoint reached =
        move_towards(turn, body, body.position + direction_of(body.yaw) * (body.speed * step_seconds));
    body.polygon = reached.polygon;
    body.position = reached.position;
  }
  return body;
}

}  // namespace skulk
