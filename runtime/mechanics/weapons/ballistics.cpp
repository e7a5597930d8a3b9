#include "runtime/mechanics/weapons/ballistics.h"

#include "runtime/systems/senses/sight.h"

namespace skulk {
namespace {

/// Of a body's height.
constexpr float chest_share = 0.65F;

/// An upright cylinder.
struct HitBox {
  static HitBox of(const Definitions& level, const State& state, Index agent) {
    const ArchetypeDef& archetype = level.archetypes[state.identities[agent].archetype];
    const Body& body = state.bodies[agent];
    return {body.position, archetype.radius,
            body.is_crouched != 0 ? archetype.traits.crouch_height : archetype.height};
  }

  [[nodiscard]] Vec3 at(float share_of_height) const { return feet + up * (height * share_of_height); }

  /// The share of a line that lies before it, if the line meets it.
  [[nodiscard]] std::optional<float> entered_at(Vec3 from, Vec3 to) const {
    const Vec3 way = to - from;
    const Vec2 start = on_ground(from - feet);
    float first = 0;
    float last = 1;
    if (const float run = glm::dot(on_ground(way), on_ground(way)); run > 1e-12F) {
      const float nearest = -glm::dot(start, on_ground(way)) / run;
      const Vec2 gap = start + on_ground(way) * nearest;
      const float depth = radius * radius - glm::dot(gap, gap);
      if (depth < 0) return std::nullopt;
      first = std::max(first, nearest - std::sqrt(depth / run));
      last = std::min(last, nearest + std::sqrt(depth / run));
    } else if (glm::length(start) > radius) {
      return std::nullopt;
    }
    if (std::abs(way.y) > 1e-6F) {
      const float bottom = (feet.y - from.y) / way.y;
      const float top = (feet.y + height - from.y) / way.y;
      first = std::max(first, std::min(bottom, top));
      last = std::min(last, std::max(bottom, top));
    } else if (from.y < feet.y || from.y > feet.y + height) {
      return std::nullopt;
    }
    return first <= last ? std::optional(first) : std::nullopt;
  }

  [[nodiscard]] float distance_to(Vec3 point) const {
    const float above = point.y - std::clamp(point.y, feet.y, feet.y + height);
    return glm::length(Vec2(std::max(0.0F, ground_distance(point, feet) - radius), above));
  }

  Vec3 feet{};
  float radius = 0;
  float height = 0;
};

/// The velocity that reaches `way` from its start in this time.
Vec3 launch_for(Vec3 way, float seconds) {
  return way / seconds + up * (shot_gravity * seconds / 2);
}

/// The flight that needs the least speed takes this long.
float easiest_seconds(Vec3 way) {
  return std::max(std::sqrt(2 * glm::length(way) / shot_gravity), step_seconds);
}

}  // namespace

bool Ballistics::is_friend(Index agent) const {
  const auto traits = [&](Index each) -> const ArchetypeTraits& {
    return level.definitions.archetypes[state.identities[each].archetype].traits;
  };
  return shooter != no_index && (agent == shooter || traits(shooter).is_friend_of(traits(agent)));
}

Vec3 Ballistics::aim_at(const ShotTarget& target) const {
  constexpr float usual_chest = 1.2F;
  if (weapon.kind == WeaponKind::lobbed) return target.feet + up * 0.1F;
  if (target.agent == no_index) return target.feet + up * usual_chest;
  Vec3 aim = HitBox::of(level.definitions, state, target.agent).at(chest_share);
  if (const Vec3 head = eyes_of(level.definitions, state, target.agent);
      !is_clear(level, state, muzzle(), aim) && is_clear(level, state, muzzle(), head))
    aim = head;
  if (weapon.kind == WeaponKind::instant) return aim;
  const Vec2 velocity = state.bodies[target.agent].avoidance_state.velocity;
  Vec3 ahead = aim;
  for (int round = 0; round < 3; ++round)
    ahead = aim + Vec3(velocity.x, 0, velocity.y) *
                      (std::min(glm::distance(muzzle(), ahead), weapon.range) / std::max(weapon.speed, 0.1F));
  return ahead;
}

std::optional<Vec3> Ballistics::arc_to(Vec3 place) const {
  /// Flight times to try, as shares of the easiest. On level ground they are throws at 14 to 80 degrees.
  constexpr std::array shares{0.5F, 0.7F, 1.0F, 1.3F, 1.7F, 2.4F};
  constexpr int pieces = 16;
  /// Metres that an arc must keep above solids, since the flight cuts its corners differently.
  constexpr float headroom = 0.1F;
  const Vec3 from = muzzle();
  for (const float share : shares) {
    const float seconds = share * easiest_seconds(place - from);
    const Vec3 velocity = launch_for(place - from, seconds);
    bool is_open = glm::length(velocity) <= weapon.speed;
    Vec3 last = from;
    for (int piece = 1; piece <= pieces && is_open; ++piece) {
      const float time = seconds * static_cast<float>(piece) / pieces;
      const Vec3 next = from + velocity * time - up * (shot_gravity * time * time / 2);
      is_open = is_clear(level, state, last, next) &&
                (piece == pieces || is_clear(level, state, last - up * headroom, next - up * headroom)) &&
                is_clear(level, state, last + up * headroom, next + up * headroom);
      last = next;
    }
    if (is_open) return velocity;
  }
  return std::nullopt;
}

Vec3 Ballistics::throw_to(Vec3 place) const {
  if (const auto arc = arc_to(place)) return *arc;
  const Vec3 easiest = launch_for(place - muzzle(), easiest_seconds(place - muzzle()));
  return easiest * std::min(1.0F, weapon.speed / std::max(glm::length(easiest), 1e-6F));
}

Ballistics::Hit Ballistics::trace(Vec3 from, Vec3 to) const {
  Hit hit{clear_share(level, state, from, to)};
  for_each_body_near(from, to, 0, [&](Index agent) {
    if (agent == shooter || (weapon.hurts_friends == 0 && is_friend(agent))) return;
    const auto share = HitBox::of(level.definitions, state, agent).entered_at(from, to);
    if (share && std::pair(*share, agent) < std::pair(hit.share, hit.victim)) hit = {*share, agent};
  });
  return hit;
}

Index Ballistics::friend_at_risk(Vec3 aim, Index target) const {
  /// Metres, for a friend who takes a step while the burst lasts.
  constexpr float margin = 0.25F;
  if (weapon.hurts_friends == 0) return no_index;
  const Vec3 from = muzzle();
  Neighbour nearest{no_index, infinity};
  const auto note = [&](Index agent) {
    nearest = std::min(nearest, {agent, glm::distance(from, state.bodies[agent].position)});
  };
  const float length = glm::distance(from, aim);
  if (weapon.kind != WeaponKind::lobbed && length > 0) {
    const float widening = portable::tan(glm::radians(std::min(weapon.spread, 45.0F)));
    // A shot that misses flies on, but one without spread stops in its target.
    const Vec3 far = widening > 0 || target == no_index ? from + (aim - from) * (weapon.range / length) : aim;
    const Vec3 end = glm::mix(from, far, clear_share(level, state, from, far));
    for_each_body_near(from, end, margin + widening * weapon.range, [&](Index agent) {
      const float ahead =
          glm::dot(state.bodies[agent].position - state.bodies[shooter].position, aim - from) / length;
      if (agent != shooter && agent != target && ahead > 0 && is_friend(agent) &&
          clearance(from, end, agent) < margin + widening * ahead)
        note(agent);
    });
  }
  for_each_body_near(aim, aim, weapon.blast, [&](Index agent) {
    if (agent != target && is_friend(agent) && blast_share(aim, agent) > 0) note(agent);
  });
  return nearest.agent;
}

float Ballistics::blast_share(Vec3 centre, Index agent) const {
  const HitBox box = HitBox::of(level.definitions, state, agent);
  const float distance = box.distance_to(centre);
  if (distance >= weapon.blast) return 0;
  const bool is_exposed = is_clear(level, state, centre, box.at(chest_share)) ||
                          is_clear(level, state, centre, box.at(0.2F)) ||
                          is_clear(level, state, centre, box.at(0.95F));
  return is_exposed ? 1 - distance / weapon.blast : 0;
}

float Ballistics::clearance(Vec3 from, Vec3 to, Index agent) const {
  const HitBox box = HitBox::of(level.definitions, state, agent);
  const Vec3 way = to - from;
  const float share = glm::dot(box.at(chest_share) - from, way) / std::max(glm::dot(way, way), 1e-12F);
  return box.distance_to(from + way * std::clamp(share, 0.0F, 1.0F));
}

}  // namespace skulk
