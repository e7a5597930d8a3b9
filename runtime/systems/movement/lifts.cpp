#include "runtime/systems/movement/lifts.h"

#include "runtime/systems/cinematics/tracks.h"

namespace skulk {
namespace {

/// The parts of a ride. Body::crossed holds the part's number, as a share of their count.
enum class RidePart : std::uint8_t { to_platform, to_seat, riding, to_rim, to_landing, done };

RidePart part_of(const Body& body) {
  constexpr auto parts = static_cast<float>(RidePart::done);
  return static_cast<RidePart>(std::clamp(body.crossed * parts + 0.5F, 0.0F, parts));
}

/// One link of a lift, in a running level.
struct LiftLink {
  LiftLink(const LoadedLevel& loaded_level, const State& state, Index agent, Index index)
      : archetype(loaded_level.definitions.archetypes[state.identities[agent].archetype]),
        link(loaded_level.navmeshes[archetype.navmesh]->links()[index]),
        lift(loaded_level.definitions.navmeshes[archetype.navmesh].lifts[link.source]),
        track(loaded_level.lookup->links[archetype.navmesh][index].track),
        def(loaded_level.definitions.tracks[track]),
        origin(link.lane),
        destination(1 - link.lane) {}

  [[nodiscard]] bool is_at(const State& state, Index stop) const {
    return state.tracks[track].time == (stop == 0 ? 0 : def.duration);
  }
  [[nodiscard]] Vec3 middle_at(Step time) const {
    return lift.stops[0] +
           origin_of(def.shift_at(static_cast<float>(time) / static_cast<float>(def.duration)));
  }
  /// How far from the platform's middle the body can stand.
  [[nodiscard]] Vec2 room() const { return glm::max(lift.half_size - archetype.radius, 0.0F); }
  /// The place on the platform that is nearest to a landing.
  [[nodiscard]] Vec2 threshold(Vec3 landing, Index stop) const {
    return glm::clamp(lift.local_of(landing - lift.stops.at(stop)), -room(), room());
  }

  const ArchetypeDef& archetype;
  const NavMesh::Link& link;
  const NavLift& lift;
  Index track;
  const TrackDef& def;
  Index origin;
  Index destination;
};

bool is_on_lift(const LoadedLevel& loaded_level, const State& state, Index agent) {
  const Index link = state.bodies[agent].link;
  const Index navmesh = loaded_level.definitions.archetypes[state.identities[agent].archetype].navmesh;
  return link != no_index && state.identities[agent].is_present() &&
         loaded_level.lookup->links[navmesh][link].track != no_index;
}

float radius_of(const LoadedLevel& loaded_level, const State& state, Index agent) {
  return loaded_level.definitions.archetypes[state.identities[agent].archetype].radius;
}

/// The furthest from the door, so that later riders need not pass earlier ones. Nothing while anybody gets
/// off.
std::optional<Vec2> free_seat(const LoadedLevel& loaded_level, const State& state, const LiftLink& lift) {
  constexpr int most_in_a_row = 16;
  for (const Ride& ride : state.rides) {
    if (ride.track == lift.track && part_of(state.bodies[ride.agent]) > RidePart::riding) return std::nullopt;
  }
  const Vec2 room = lift.room();
  const Vec2 door = lift.threshold(lift.link.from.position, lift.origin);
  const glm::ivec2 gaps(glm::min(2.0F * room / (2 * lift.archetype.radius + 0.1F), Vec2(most_in_a_row - 1)));
  std::optional<Vec2> best;
  for (int seat = 0; seat < (gaps.x + 1) * (gaps.y + 1); ++seat) {
    const Vec2 place = (Vec2(seat % (gaps.x + 1), seat / (gaps.x + 1)) - Vec2(gaps) / 2.0F) * 2.0F * room /
                       Vec2(glm::max(gaps, 1));
    const auto is_in_the_way = [&](const Ride& ride) {
      return ride.track == lift.track &&
             glm::distance(ride.seat, place) <
                 lift.archetype.radius + radius_of(loaded_level, state, ride.agent);
    };
    if ((!best || glm::distance(place, door) > glm::distance(*best, door)) &&
        std::ranges::none_of(state.rides, is_in_the_way))
      best = place;
  }
  return best;
}

/// Starts a platform that stands still and may be called.
void send_to(const LoadedLevel& loaded_level, State& state, const LiftLink& lift, Index stop) {
  const TrackState& track = state.tracks[lift.track];
  if (lift.def.comes_when_called != 0 && track.is_running == 0 && track.held_for == 0)
    command_track(loaded_level, state, lift.track,
                  lift.def.mode == RouteMode::once && stop == 0 ? "reverse" : "start");
}

/// By a rider who is nearer to the same landing.
bool is_held_up(const AgentContext& context, Vec3 next, Vec3 landing) {
  return std::ranges::any_of(context.world().rides, [&](const Ride& ride) {
    const Body& other = context.bodies[ride.agent];
    return other.link != no_index && part_of(other) > RidePart::riding &&
           glm::distance(other.position, next) <
               context.archetype.radius + context.archetype_of(ride.agent).radius &&
           glm::distance(context.loaded_level.navmeshes[context.archetype_of(ride.agent).navmesh]
                             ->links()[other.link]
                             .to.position,
                         landing) < 1e-3F &&
           std::pair(glm::distance(other.position, landing), ride.agent.index) <
               std::pair(glm::distance(context.body().position, landing), context.self);
  });
}

}  // namespace

bool is_lift_ready(const AgentContext& context, Index link) {
  const LiftLink lift(context.loaded_level, context.world(), context.self, link);
  return lift.is_at(context.world(), lift.origin) && free_seat(context.loaded_level, context.world(), lift);
}

bool board_lift(const LoadedLevel& loaded_level, State& state, Index agent, const ask::Board& board) {
  /// For somebody who is coming, and never arrives.
  constexpr Step longest_hold = 5 * steps_per_second;
  if (!state.identities[agent].is_present()) return false;
  const LiftLink lift(loaded_level, state, agent, board.link);
  TrackState& track = state.tracks[lift.track];
  if (!lift.is_at(state, lift.origin)) {
    if (std::ranges::count(state.rides, lift.track, &Ride::track) == 0)
      send_to(loaded_level, state, lift, lift.origin);
    return false;
  }
  const std::optional<Vec2> seat = free_seat(loaded_level, state, lift);
  if (!seat) return false;
  if (track.waited < longest_hold) track.held_for = std::max(track.held_for, Step{2});
  const auto is_in_the_door = [&](const Ride& ride) {
    return part_of(state.bodies[ride.agent]) < RidePart::riding &&
           glm::distance(state.bodies[ride.agent].position, lift.link.from.position) <
               2 * lift.archetype.radius;
  };
  if (!board.is_at_door || std::ranges::any_of(state.rides, is_in_the_door)) return false;
  state.rides.push_back({agent, lift.track, *seat});
  state.bodies[agent].link = board.link;
  return true;
}

void ride_lift(const AgentContext& context, Body& body, bool is_landing_clear) {
  const State& state = context.world();
  const LiftLink lift(context.loaded_level, state, context.self, body.link);
  const auto ride = std::ranges::find(state.rides, context.self, &Ride::agent);
  const Vec3 middle = lift.middle_at(state.tracks[lift.track].time);
  const Vec3 seat = middle + lift.lift.offset_of(ride == state.rides.end() ? Vec2(0) : ride->seat);
  const Vec3 landing = lift.link.to.position;
  const RidePart part = part_of(body);
  const auto go_on = [&] {
    body.crossed = static_cast<float>(static_cast<int>(part) + 1) / static_cast<float>(RidePart::done);
  };
  context.locomotion.progress_step = context.now;
  body.speed = 0;

  const Vec3 exit = lift.lift.offset_of(lift.threshold(landing, lift.destination));
  if (part == RidePart::riding) {
    // Being carried is not walking.
    if (CompactAnimationState* animation_state = context.animation_state())
      animation_state->last_position += seat - body.position;
    body.position = seat;
    body.yaw = turned_towards(body.yaw, yaw_of(landing - lift.lift.stops.at(lift.destination)),
                              context.archetype.turn_rate);
    if (lift.is_at(state, lift.destination)) go_on();
    return;
  }
  const Vec3 target = part == RidePart::to_platform
                          ? middle + lift.lift.offset_of(lift.threshold(lift.link.from.position, lift.origin))
                      : part == RidePart::to_seat ? seat
                      : part == RidePart::to_rim  ? middle + exit
                                                  : landing;
  const float distance = glm::distance(body.position, target);
  const float speed = std::max(context.archetype.speed, 0.5F);
  const bool arrives = distance <= speed * step_seconds;
  const Vec3 next = arrives ? target : glm::mix(body.position, target, speed * step_seconds / distance);
  if (part > RidePart::riding && (is_held_up(context, next, landing) || !is_landing_clear)) return;
  if (!arrives)
    body.yaw = turned_towards(body.yaw, yaw_of(target - body.position), context.archetype.turn_rate);
  body.position = next;
  body.speed = speed;
  if (arrives) go_on();
}

void tend_lifts(const LoadedLevel& loaded_level, State& state) {
  /// Time for the next in the queue to set off.
  constexpr Step lingers = steps_per_second / 2;
  std::erase_if(state.rides, [&](const Ride& ride) { return !is_on_lift(loaded_level, state, ride.agent); });
  for (const Ride& ride : state.rides) {
    if (part_of(state.bodies[ride.agent]) == RidePart::riding) continue;
    state.tracks[ride.track].held_for = lingers;
    state.tracks[ride.track].waited = 0;
  }
  for (const Ride& ride : state.rides) {
    const LiftLink lift(loaded_level, state, ride.agent, state.bodies[ride.agent].link);
    send_to(loaded_level, state, lift, lift.destination);
  }
}

}  // namespace skulk
