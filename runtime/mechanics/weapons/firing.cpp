#include "runtime/mechanics/weapons/firing.h"

#include "runtime/mechanics/weapons/ballistics.h"
#include "runtime/systems/gameplay/vitals.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {
namespace {

/// Metres that a shot stops short of a solid, so that its blast starts in the open.
constexpr float shot_standoff = 0.05F;
/// A throw that has met nothing by then has left the level.
constexpr Step longest_throw = 30 * steps_per_second;

/// One agent's shots from one weapon.
class Shots {
 public:
  Shots(const LoadedLevel& level, State& state, const SpatialIndex& bodies, const WeaponDef& weapon,
        Index shooter)
      : level_(level),
        state_(state),
        weapon_(weapon),
        shooter_(shooter),
        ballistics_{level, state, bodies, weapon, shooter} {}

  void fire_round(HeldWeapon& held) {
    const bool has_target = held.target != no_index && state_.identities[held.target].is_present();
    if (has_target) held.aim = state_.bodies[held.target].position;
    const Vec3 aim = ballistics_.aim_at({has_target ? held.target.index : no_index, held.aim});
    for (int pellet = 0; pellet < weapon_.pellets; ++pellet) launch(aim);
    if (weapon_.sound != no_index) state_.events.push_back({EventKind::sound, shooter_, weapon_.sound});
    if (std::exchange(held.is_burst_new, 0) != 0 && weapon_.kind != WeaponKind::lobbed)
      make_noise(shot_stimulus, state_.bodies[shooter_].position);
    ++held.fired;
    --held.burst_left;
    if (weapon_.magazine > 0 && --held.loaded == 0) held.burst_left = 0;
    held.ready = state_.step + (held.burst_left > 0 ? weapon_.interval : weapon_.cooldown);
  }

  /// False once it has gone.
  bool fly(Projectile& shot) {
    const bool is_lobbed = weapon_.kind == WeaponKind::lobbed;
    const bool is_fused = is_lobbed && weapon_.fuse > 0;
    if (state_.step >= shot.ends) {
      if (shot.velocity == Vec3(0) || !is_lobbed) explode(shot.position);
      return false;
    }
    if (shot.velocity == Vec3(0)) return true;
    const Vec3 from = shot.position;
    const Vec3 pull = is_lobbed ? -up * (shot_gravity * step_seconds) : Vec3(0);
    const Vec3 to =
        glm::clamp(from + (shot.velocity + pull / 2.0F) * step_seconds, -max_coordinate, max_coordinate);
    const bool was_dropping = on_ground(shot.velocity) == Vec2(0) && shot.velocity.y < 0;
    shot.velocity += pull;
    const Ballistics::Hit hit =
        is_fused ? Ballistics::Hit{clear_share(level_, state_, from, to)} : ballistics_.trace(from, to);
    shot.position = end_of(from, to, hit);
    if (!is_lobbed) pass_by(from, shot.position, hit, shot.origin, true);
    if (hit.share == 1 && hit.victim == no_index) return true;
    if (!is_fused) {
      strike(shot.origin, shot.position, hit.victim);
      return false;
    }
    // It does not bounce: it drops from whatever it meets.
    shot.velocity = was_dropping ? Vec3(0) : -up;
    if (was_dropping) land(shot);
    return true;
  }

 private:
  static Vec3 end_of(Vec3 from, Vec3 to, const Ballistics::Hit& hit) {
    if (hit.share == 1 || hit.victim != no_index) return glm::mix(from, to, hit.share);
    return glm::mix(from, to,
                    std::max(0.0F, hit.share - shot_standoff / std::max(glm::distance(from, to), 1e-6F)));
  }

  /// Evenly over the cone's cross-section.
  Vec3 scattered(Vec3 way) {
    if (weapon_.spread == 0) return way;
    Random& random = state_.minds[shooter_].random;
    const float radius =
        std::sqrt(random.unit()) * portable::tan(glm::radians(std::min(weapon_.spread, 45.0F)));
    const auto [sin, cos] = portable::sin_cos(glm::radians(360 * random.unit()));
    const Vec3 side = glm::normalize(glm::cross(way, std::abs(way.y) < 0.99F ? up : Vec3(1, 0, 0)));
    return glm::normalize(way + (side * cos + glm::cross(side, way) * sin) * radius);
  }

  void launch(Vec3 aim) {
    const Vec3 from = ballistics_.muzzle();
    const Vec3 wanted = weapon_.kind == WeaponKind::lobbed ? ballistics_.throw_to(aim) : aim - from;
    const float length = glm::length(wanted);
    const Vec3 way = scattered(length > 1e-6F ? wanted / length : direction_of(state_.bodies[shooter_].yaw));
    if (weapon_.kind != WeaponKind::instant) {
      const bool is_lobbed = weapon_.kind == WeaponKind::lobbed;
      const Vec3 velocity = way * (is_lobbed ? std::max(length, 0.1F) : weapon_.speed);
      const Step flight =
          is_lobbed ? longest_throw
                    : steps_in(std::min(weapon_.range / std::max(weapon_.speed, 0.1F), 3600.0F)) + 1;
      projectiles.edit(state_).push_back({weapon_.id, shooter_, from, from, velocity, state_.step + flight});
      return mark(ShotMark::Kind::fired, from, aim, no_index, velocity);
    }
    const Vec3 to = glm::clamp(from + way * weapon_.range, -max_coordinate, max_coordinate);
    const Ballistics::Hit hit = ballistics_.trace(from, to);
    const Vec3 end = end_of(from, to, hit);
    mark(ShotMark::Kind::fired, from, end);
    pass_by(from, end, hit, from, false);
    if (hit.share < 1 || hit.victim != no_index) strike(from, end, hit.victim);
  }

  /// A shot in flight tells each agent once: in the step in which it draws level, or ends.
  void pass_by(Vec3 from, Vec3 to, const Ballistics::Hit& hit, Vec3 origin, bool is_in_flight) {
    if (weapon_.near_miss == 0) return;
    std::vector<Index> missed;
    ballistics_.for_each_body_near(from, to, weapon_.near_miss, [&](Index agent) {
      const Vec2 place = on_ground(state_.bodies[agent].position);
      const bool is_passed =
          glm::dot(place - on_ground(from), on_ground(to - from)) >= 0 &&
          (!is_in_flight || hit.share < 1 || glm::dot(place - on_ground(to), on_ground(to - from)) < 0);
      if (agent != hit.victim && is_passed && !ballistics_.is_friend(agent) &&
          ballistics_.clearance(from, to, agent) <= weapon_.near_miss)
        missed.push_back(agent);
    });
    std::ranges::sort(missed);
    const Vec3 about = shooter_ != no_index ? state_.bodies[shooter_].position : origin;
    for (const Index agent : missed)
      send({.message = message(near_miss_stimulus, about),
            .propagation = Propagation::direct,
            .recipient = agent});
  }

  void strike(Vec3 from, Vec3 place, Index victim) {
    mark(ShotMark::Kind::impact, from, place, victim);
    if (victim != no_index && weapon_.blast == 0) hurt(victim, 1);
    explode(place);
  }

  void land(Projectile& shot) {
    /// Of the blast's radius, so that those at its edge know not to come nearer.
    constexpr float warned_within = 1.5F;
    shot.ends = state_.step + weapon_.fuse;
    mark(ShotMark::Kind::impact, shot.origin, shot.position);
    // Without a source, since a stimulus never reaches the one who sends it.
    Heard warning = message(grenade_stimulus, shot.position);
    warning.source = no_index;
    send({warning, Propagation::radius, shot.position, warned_within * weapon_.blast});
  }

  void explode(Vec3 centre) {
    if (weapon_.blast == 0) return;
    mark(ShotMark::Kind::blast, centre, centre);
    make_noise(blast_stimulus, centre);
    std::vector<Index> near;
    ballistics_.for_each_body_near(centre, centre, weapon_.blast,
                                   [&](Index agent) { near.push_back(agent); });
    std::ranges::sort(near);
    for (const Index agent : near) {
      if (weapon_.hurts_friends == 0 && ballistics_.is_friend(agent)) continue;
      if (const float share = ballistics_.blast_share(centre, agent); share > 0) hurt(agent, share);
    }
  }

  void hurt(Index victim, float share) {
    if (std::ranges::count(hosted_weapons.in(state_), weapon_.id, &HostedWeapon::weapon) > 0) return;
    if (weapon_.attribute != no_index && weapon_.damage > 0)
      change_attribute(level_, state_, victim, weapon_.attribute, -weapon_.damage * share, shooter_);
    if (weapon_.effect != no_index) apply_effect(level_, state_, victim, weapon_.effect, 0, shooter_);
  }

  [[nodiscard]] Heard message(std::string_view name, Vec3 about) const {
    return {level_.find_text(name), shooter_, no_index, about};
  }

  void send(const Stimulus& stimulus) {
    if (stimulus.is_whole()) state_.stimuli.push_back(stimulus);
  }

  void make_noise(std::string_view name, Vec3 place) {
    if (weapon_.noise > 0) send({message(name, place), Propagation::sound, place, weapon_.noise});
  }

  void mark(ShotMark::Kind kind, Vec3 from, Vec3 to, Index victim = no_index, Vec3 velocity = {}) {
    shot_marks.edit(state_).push_back({kind, weapon_.id, shooter_, victim, from, to, velocity, state_.step});
  }

  const LoadedLevel& level_;
  State& state_;
  const WeaponDef& weapon_;
  Index shooter_;
  Ballistics ballistics_;
};

void finish_reload(HeldWeapon& held, const WeaponDef& weapon) {
  const Index taken = std::min(weapon.magazine - std::min(held.loaded, weapon.magazine), held.spare);
  held.loaded += taken;
  if (held.spare != endless_rounds) held.spare -= taken;
  held.reloaded = never;
}

}  // namespace

void run_weapons(const LoadedLevel& level, State& state, const SpatialIndex& bodies) {
  if (weapons.in(level.definitions).empty()) return;
  std::erase_if(projectiles.edit(state), [&](Projectile& shot) {
    const WeaponDef* weapon = weapon_called(level.definitions, shot.weapon);
    return weapon == nullptr || !Shots(level, state, bodies, *weapon, shot.shooter).fly(shot);
  });
  for (HeldWeapon& held : held_weapons.edit(state)) {
    const bool is_firing = held.burst_left > 0 && state.step >= held.ready;
    const WeaponDef* weapon =
        is_firing || state.step >= held.reloaded ? weapon_called(level.definitions, held.weapon) : nullptr;
    if (weapon == nullptr) continue;
    if (state.step >= held.reloaded) finish_reload(held, *weapon);
    const Identity& holder = state.identities[held.agent];
    if (!holder.is_present() || !holder.is_awake() || (weapon->magazine > 0 && held.loaded == 0))
      held.burst_left = 0;
    if (is_firing && held.burst_left > 0) Shots(level, state, bodies, *weapon, held.agent).fire_round(held);
  }
}

}  // namespace skulk
