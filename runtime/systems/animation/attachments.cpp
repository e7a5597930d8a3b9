#include "runtime/systems/animation/attachments.h"

#include "runtime/data/state/animator_pool.h"

namespace skulk {

namespace {

class LevelGround final : public Ground {
 public:
  LevelGround(const CollisionWorld& collision, const Mat4& placement)
      : collision_(collision), placement_(placement) {}

  [[nodiscard]] std::optional<Spot> under(Vec2 place, float reach) const override {
    const float scale = placement_[1].y;
    const auto hit = collision_.cast({transform_point(placement_, {place.x, reach, place.y}), -up},
                                     2 * reach * scale, Faces::front);
    if (!hit) return std::nullopt;
    return Spot{reach - hit->distance / scale, glm::normalize(hit->normal * Mat3(placement_))};
  }

 private:
  const CollisionWorld& collision_;
  Mat4 placement_;
};

void drag_the_tethered(const Definitions& definitions, std::span<const NavQuery> navigation, Index leash,
                       State& state) {
  const Tether& tether = state.leashes[leash];
  for (Index agent = 0; agent < state.bodies.size(); ++agent) {
    Body& body = state.bodies[agent];
    const float stretched = ground_distance(tether.anchor, body.position);
    const float rope = tether.radius_at(body.position.y);
    if (state.identities[agent].duty.leash != leash || stretched <= rope || body.is_aloft() ||
        body.stance != Stance::on_navmesh)
      continue;
    const ArchetypeDef& archetype = definitions.archetypes[state.identities[agent].archetype];
    const Vec3 target =
        glm::mix(Vec3(tether.anchor.x, body.position.y, tether.anchor.z), body.position, rope / stretched);
    const NavPoint reached =
        navigation[archetype.navmesh].slide({body.polygon, body.position}, target, {archetype.costs});
    body.polygon = reached.polygon;
    body.position = reached.position;
  }
}

}  // namespace

Vec3 footing_of(const LoadedLevel& loaded_level, const Body& body) {
  const auto floor = body.is_aloft() || body.stance != Stance::on_navmesh
                         ? std::nullopt
                         : loaded_level.collision->cast({body.position + up * 0.5F, -up}, 1.2F, Faces::front);
  return floor ? floor->position : body.position;
}

bool may_lock_feet(const LoadedLevel& loaded_level, const State& state, Index agent, const Body& body) {
  constexpr Index always_locked = 64;
  constexpr std::size_t horde = 1000;
  const bool is_horde = state.bodies.size() > horde;
  if (agent >= always_locked || is_horde) {
    const Index player = loaded_level.lookup->player;
    if (player == no_index) return false;
    const Vec3 apart = state.bodies[player].position - body.position;
    if (glm::dot(apart, apart) > squared(is_horde ? 5 : 20)) return false;
  }
  return animation_of(loaded_level.definitions, state.identities[agent])->locks_feet != 0 && !body.is_aloft();
}

AgentPose pose_of(const LoadedLevel& loaded_level, const State& state, Index agent, Poser& poser) {
  const Identity& identity = state.identities[agent];
  const Body& body = state.bodies[agent];
  const float scale = loaded_level.definitions.archetypes[identity.archetype].animation_binding.scale;
  const Mat4 placement = compose(footing_of(loaded_level, body), {0, body.yaw, 0}, Vec3(scale));
  const LevelGround ground(*loaded_level.collision, placement);
  const std::span<const Mat4> joints = poser.pose(
      *animation_of(loaded_level.definitions, identity), animator_of(loaded_level.definitions, state, agent),
      body.is_aloft() ? nullptr : &ground,
      may_lock_feet(loaded_level, state, agent, body)
          ? state.animation_states[identity.animation_state].travel_to(body.position, body.yaw, scale)
          : Travel());
  return {placement, joints, poser.morph_weights()};
}

void carry_attachments(const LoadedLevel& loaded_level, std::span<const NavQuery> navigation, Poser& poser,
                       State& state) {
  const Definitions& definitions = loaded_level.definitions;
  AgentPose pose;
  Index posed = no_index;
  for (Index index = 0; index < definitions.attachments.size(); ++index) {
    const AttachmentDef& attachment = definitions.attachments[index];
    if (attachment.track == no_index) {
      const Identity& carrier = state.identities[attachment.carrier];
      if (carrier.alive == 0) continue;
      if (std::exchange(posed, attachment.carrier) != attachment.carrier)
        pose = pose_of(loaded_level, state, posed, poser);
      const Mat4 socket =
          pose.placement *
          socket_in(animation_of(definitions, carrier)->sockets[attachment.socket], pose.joints);
      state.attachments[index] =
          Transform{rotation_of(socket), origin_of(socket)}.matrix() * attachment.offset;
    }
    const Mat4& place = state.attachments[index];
    const Vec3 position = origin_of(place);

    if (attachment.spawner != no_index) state.spawners[attachment.spawner].position = position;
    if (attachment.actor != no_index) {
      state.bodies[attachment.actor] = {position, yaw_of(place[2])};
      // Being carried is not walking.
      if (const Index animation_state = state.identities[attachment.actor].animation_state;
          animation_state != no_index)
        state.animation_states[animation_state].last_position = position;
    }
    if (attachment.leash != no_index) {
      state.leashes[attachment.leash].anchor = position;
      drag_the_tethered(definitions, navigation, attachment.leash, state);
    }
  }
}

}  // namespace skulk
