#include "runtime/gameplay/lures.h"

#include "runtime/senses/sight.h"

namespace skulk {

namespace {

class SpotSearch {
 public:
  SpotSearch(const Turn& turn, const Bait& bait, Index agent, std::span<const Temptation> fresh)
      : turn_(turn), bait_(bait), agent_(agent), archetype_(turn.archetype_of(agent)), fresh_(fresh) {}

  [[nodiscard]] std::optional<Vec3> first_from(float yaw) const {
    for (int attempt = 0; static_cast<float>(attempt) * bait_.turn < 360; ++attempt) {
      if (const auto spot = spot_towards(direction_of(yaw + static_cast<float>(attempt) * bait_.turn)))
        return spot;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<Vec3> spot_towards(Vec3 direction) const {
    constexpr float on_the_spot = 0.01F;
    NavQuery& navigation = turn_.worker.navigation[archetype_.navmesh];
    const Index leash = turn_.identities[agent_].duty.leash;
    const NavRules rules{archetype_.costs, leash == no_index ? Tether() : turn_.world().leashes[leash],
                         turn_.worker.surroundings.traffic_for(archetype_)};
    const Vec3 end = bait_.position + direction * bait_.distance;
    const auto ground = navigation.nearest(end, rules, {on_the_spot, snap_reach.y});
    if (!ground || ground_distance(ground->position, end) > on_the_spot || !is_free(ground->position) ||
        !is_line_clear(direction))
      return std::nullopt;
    return navigation.find_path(turn_.bodies[agent_].position, ground->position, rules) != nullptr
               ? std::optional(ground->position)
               : std::nullopt;
  }

  /// It may start inside the object, whose faces it then meets from behind.
  [[nodiscard]] bool is_line_clear(Vec3 direction) const {
    const Ray line{bait_.position + up * 0.3F, direction};
    const auto is_in_the_way = [&](Index barrier) {
      return meets_barrier(turn_.definitions().props[barrier], turn_.world().props[barrier], line.origin,
                           line.at(bait_.distance))
          .has_value();
    };
    return !turn_.stage.collision->cast(line, bait_.distance, Faces::front) &&
           std::ranges::none_of(turn_.stage.survey->barriers, is_in_the_way);
  }

  [[nodiscard]] bool is_free(Vec3 spot) const {
    // Room for the last few centimetres of a walk.
    constexpr float elbow_room = 0.15F;
    const auto is_near = [&](Index other, Vec3 place) {
      return other != agent_ &&
             glm::distance(place, spot) < archetype_.radius + turn_.archetype_of(other).radius + elbow_room;
    };
    const auto is_promised = [&](const Temptation& each) {
      return each.is_drawn != 0 && is_near(each.agent, each.spot);
    };
    bool is_taken = std::ranges::any_of(fresh_, is_promised) ||
                    std::ranges::any_of(turn_.world().temptations, is_promised);
    turn_.worker.surroundings.within(
        spot, archetype_.radius + turn_.worker.surroundings.widest_radius() + elbow_room,
        [&](Neighbour other) {
          is_taken = is_taken || (turn_.archetype_of(other.agent).nature.is_solid != 0 &&
                                  is_near(other.agent, turn_.bodies[other.agent].position));
        });
    return !is_taken;
  }

  const Turn& turn_;
  const Bait& bait_;
  Index agent_;
  const ArchetypeDef& archetype_;
  std::span<const Temptation> fresh_;
};

}  // namespace

std::vector<Temptation> tempt(const Turn& turn, const Bait& bait) {
  std::vector<Neighbour> in_range;
  turn.worker.surroundings.within(bait.position, bait.range, [&](Neighbour other) {
    const auto is_its_roll = [&](const Temptation& each) {
      return each.source == turn.self && each.agent == other.agent;
    };
    if (other.agent != turn.self && (turn.archetype_of(other.agent).nature.tags & bait.tags) != 0 &&
        glm::distance(turn.bodies[other.agent].position, bait.position) <= bait.range &&
        std::ranges::none_of(turn.world().temptations, is_its_roll))
      in_range.push_back(other);
  });
  std::sort(in_range.begin(), in_range.end());

  std::vector<Temptation> fresh;
  for (const Neighbour near : in_range) {
    const bool is_tempted = turn.mind.random.unit() < bait.chance;
    const auto spot =
        is_tempted ? SpotSearch(turn, bait, near.agent, fresh).first_from(turn.mind.random.between(0, 360))
                   : std::nullopt;
    fresh.push_back(
        {turn.self, near.agent, static_cast<std::uint8_t>(spot.has_value()), spot.value_or(Vec3(0))});
  }
  return fresh;
}

}  // namespace skulk
