#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// One agent's step among the bodies around it.
///
/// Nobody closes more than half of the gap to a neighbour in a step, so bodies do not sink into each other.
/// Jams are undone by rank: whoever was held up first asks for room, those in its way step aside and pass the
/// request on, and those behind it take its rank, so that one file goes through a door before the other
/// starts. Only walkers who are about to give up squeeze through each other.
class Avoidance {
 public:
  /// Unless it `looks_ahead`, it minds only those whom it could touch or must wait for.
  Avoidance(const AgentContext& context, bool looks_ahead);

  [[nodiscard]] bool is_alone() const { return count_ == 0; }

  [[nodiscard]] bool is_beside_a_jam() const { return is_beside_a_jam_; }

  /// What to add to a heading so as to pass those ahead, who are no further than `reach`.
  [[nodiscard]] Vec2 step_round(Vec2 heading, float speed, float reach) const;

  /// The way round a lone neighbour that it presses on head on, where sliding would get it nowhere.
  [[nodiscard]] Vec2 skirt(Vec2 way) const;
  /// Whether it is jostled, and nobody round it is nearer to a place.
  [[nodiscard]] bool is_first_in_a_crush(Vec2 place) const;
  [[nodiscard]] bool is_behind_one_who_stands(Vec2 way) const;
  /// Whether somebody ahead is held up who wants to come this way.
  [[nodiscard]] bool has_yet_to_pass(const AvoidanceState& own) const;
  /// Whether others have got to the goal first, and it can come no nearer.
  [[nodiscard]] bool is_goal_taken(Vec3 goal) const;

  /// Updates who it is waiting with and for. Gives the way to step if it must make room, or zero if it must
  /// wait.
  [[nodiscard]] std::optional<Vec2> give_way(AvoidanceState& own) const;

  /// Starts to squeeze past, or goes on until it is through.
  void squeeze_if_wedged(AvoidanceState& own) const;

  /// As much of a movement as the neighbours leave room for. With `slides`, it goes round them.
  [[nodiscard]] Vec2 limit(Vec2 movement, bool slides) const;

  /// Whether a movement, as walls have bent it, still keeps clear of them.
  [[nodiscard]] bool allows(Vec2 movement) const;

 private:
  struct Other {
    Index agent;
    const AvoidanceState* avoidance_state;
    Vec2 offset;  ///< From it to this agent.
    Vec2 away;    ///< The same, one long.
    float touching;
    float gap;
    float room;  ///< How far this agent may move towards it in a step. Below zero, it must move off.
    /// For rounding. It runs out, or a body that is pressed for long would creep in.
    [[nodiscard]] float leeway() const { return gap > -0.06F * touching ? 2e-3F : 0; }
  };

  /// Of those who press on it and walk on under the same borrowed rank, one whose own is better.
  [[nodiscard]] const Other* rival_of(const AvoidanceState& own, Rank own_rank) const;
  [[nodiscard]] std::span<const Other> others() const { return {others_.data(), count_}; }
  /// The same as step_round, if its way is barred by several who stand close together and cannot be moved.
  [[nodiscard]] std::optional<Vec2> round_group(Vec2 heading, float reach) const;
  [[nodiscard]] bool stands_fast(Index agent) const;
  /// Above zero if that agent must make way for this one, and below if this one must.
  [[nodiscard]] int lead_over(Index agent) const;
  [[nodiscard]] bool squeezes_past(Index agent, bool is_deep_inside) const;
  void join_file(AvoidanceState& own) const;
  /// Keeps the nearest, in order.
  void notice(const BodyGrid::Entry& entry, Vec2 offset, float distance);

  const AgentContext& context_;
  std::array<Other, 10> others_;
  std::size_t count_ = 0;
  bool is_beside_a_jam_ = false;
  bool is_squeezing_past_ = false;  ///< It overlaps somebody whom it leaves out of `others_`.
};

/// The push that keeps a seeker apart from its own kind, to add to `way`, which is one long.
Vec2 separation_push(const SpatialIndex& spatial_index, const Definitions& definitions, const State& state,
                     Index agent, Vec2 way, float distance_to_goal);

}  // namespace skulk
