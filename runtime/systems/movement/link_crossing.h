#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// One agent's dealings with off-mesh links in the move phase: choosing one, queueing for it, and crossing
/// it.
class LinkCrossing {
 public:
  /// `body` is the agent's next one.
  LinkCrossing(const AgentContext& context, Body& body)
      : context_(context),
        body_(body),
        links_(context.navigation.mesh().links()),
        facts_(context.loaded_level.lookup->links[context.archetype.navmesh]) {}

  /// The drawn link that starts nearest to a place, or no_index.
  [[nodiscard]] Index drawn_near(Vec3 place) const;
  /// The generated link or the lift that the player steers into, or no_index. `heading` is a unit vector.
  [[nodiscard]] Index steered_into(Vec2 heading) const;
  /// A lane that starts where the body is, and leads where the planned one does, or no_index.
  [[nodiscard]] Index lane_at_hand(Index planned) const;

  /// Whether somebody is coming across the link or is ahead in the queue, or its lift is away. It calls the
  /// lift.
  [[nodiscard]] bool must_wait(Index link) const;
  /// False if it cannot start across yet. It then asks for the door or the lift that it waits for.
  [[nodiscard]] bool begin(Index link);
  /// One step across the body's link.
  [[nodiscard]] Body cross();

 private:
  [[nodiscard]] const NavMesh::Link& link_of(Index agent) const;
  [[nodiscard]] bool is_full(Index link) const;
  [[nodiscard]] bool is_landing_taken(Vec3 landing) const;
  [[nodiscard]] NavPoint room_near(NavPoint end) const;
  /// Notes for how long the landing has been in its way. False once it has waited long enough.
  [[nodiscard]] bool waits_for_landing(bool is_landing);
  void walk_across(const NavMesh::Link& link);
  void jump_across(const NavMesh::Link& link);

  const AgentContext& context_;
  Body& body_;
  std::span<const NavMesh::Link> links_;
  std::span<const LinkFacts> facts_;
};

/// The event of an agent's starting across a link, or coming off it.
Event link_event(const LoadedLevel& loaded_level, const State& state, EventKind kind, Index agent,
                 Index link);

}  // namespace skulk
