#include "editors/workbench/rewind/carry_over.h"

#include "core/base/archive.h"
#include "editors/workbench/rewind/brain_match.h"
#include "editors/workbench/rewind/carry_surroundings.h"
#include "runtime/animation/animator_pool.h"
#include "runtime/animation/attachments.h"
#include "runtime/behaviour/nodes/follow_route.h"
#include "runtime/gameplay/controls.h"
#include "runtime/gameplay/vitals.h"
#include "runtime/world/population.h"
#include "runtime/world/world.h"

namespace skulk {

namespace {

template <class T>
bool is_same(const T& a, const T& b) {
  return !first_difference(a, b);
}

/// The point that a patrol makes for on a route that may have been redrawn.
Index point_on(const RouteDef& edited, const RouteDef& route, Index point) {
  if (point == no_index || edited.points.size() == route.points.size()) return point;
  if (point >= route.points.size()) return 0;
  const auto nearest = std::ranges::min_element(edited.points, {}, [&](const RoutePointDef& each) {
    return glm::distance(each.position, route.points[point].position);
  });
  return static_cast<Index>(nearest - edited.points.begin());
}

class Carrier {
 public:
  Carrier(const PlayableLevel& before, const PlayableLevel& after, const State& state, std::uint64_t seed)
      : level_(before, after, state),
        old_world_(before.stage, state),
        old_(old_world_.state()),
        stage_(*after.stage),
        worker_(stage_, surroundings_),
        fresh_(state_of_actors(stage_, worker_.navigation, seed)),
        plans_(state.identities.size()) {
    for (const Identity& identity : level_.spawned) add_agent(level_.now, fresh_, identity, {}, 0, seed);
  }

  std::pair<State, Afterglow> carry(const Afterglow& afterglow) {
    for (Index agent = 0; agent < plans_.size(); ++agent)
      level_.agents(agent) == no_index ? old_world_.remove_agent(agent) : wind_down(agent);
    Afterglow glow;
    glow.fit(fresh_);
    for (Index agent = 0; agent < plans_.size(); ++agent) {
      if (level_.agents(agent) == no_index) continue;
      carry_life(agent);
      carry_body(agent);
      if (!plans_[agent].restarts) carry_mind(agent, afterglow, glow);
    }
    carry_surroundings(level_, old_, fresh_);
    carry_holdings();
    carry_attachments(stage_, worker_.navigation, worker_.poser, fresh_);

    World world(level_.after.stage, std::move(fresh_));
    for (Index agent = 0; agent < world.state().identities.size(); ++agent) {
      if (world.state().identities[agent].alive == 0) continue;
      world.act(agent, [](const Turn& turn) {
        BrainMatch::resume(turn);
        if (turn.archetype.casting.director != no_index) BrainMatch::resume(turn.as_director());
        // A mistake shows when the key is read.
        turn.mind.fault = Fault::none;
        turn.mind.fault_part = no_index;
      });
    }
    return {world.state(), std::move(glow)};
  }

 private:
  struct Plan {
    const BrainMatch* brain = nullptr;
    const BrainMatch* director = nullptr;  ///< Null unless its animation goes on.
    bool keeps_animation = false;
    bool restarts = false;
    bool is_disturbed = false;
  };

  [[nodiscard]] const ArchetypeDef& old_archetype(Index agent) const {
    return level_.was.archetypes[old_.identities[agent].archetype];
  }
  [[nodiscard]] const ArchetypeDef& new_archetype(Index agent) const {
    return level_.now.archetypes[fresh_.identities[level_.agents(agent)].archetype];
  }

  const BrainMatch& match(Index before, Index after) {
    return matches_.try_emplace({before, after}, level_, before, after).first->second;
  }

  /// `same` holds the answer for each pair of indices that has been compared.
  template <class Def>
  static bool is_unchanged(std::map<std::pair<Index, Index>, bool>& same, const std::vector<Def>& was,
                           Index before, const std::vector<Def>& now, Index after) {
    if (before == no_index || after == no_index) return before == after;
    const auto [entry, is_new] = same.try_emplace({before, after});
    if (is_new) entry->second = hash_of(was[before]) == hash_of(now[after]);
    return entry->second;
  }

  [[nodiscard]] bool is_rerouted(Index agent) const {
    const Index route = old_.patrols[agent].route;
    if (level_.routes(old_.identities[agent].duty.route) !=
            fresh_.identities[level_.agents(agent)].duty.route ||
        level_.routes.has_lost(route))
      return true;
    if (route == no_index) return false;
    RouteDef old = level_.was.routes[route];
    const RouteDef& edited = level_.now.routes[level_.routes(route)];
    for (RoutePointDef& point : old.points) point.action = level_.texts(point.action);
    return old.mode != edited.mode || !is_same(old.points, edited.points);
  }

  void wind_down(Index agent) {
    const Casting& was = old_archetype(agent).casting;
    const Casting& now = new_archetype(agent).casting;
    Plan& plan = plans_[agent];
    plan.brain = &match(old_archetype(agent).brain, new_archetype(agent).brain);
    plan.keeps_animation = is_unchanged(same_animations_, level_.was.animations, was.animation,
                                        level_.now.animations, now.animation);
    if (plan.keeps_animation && was.director != no_index && now.director != no_index)
      plan.director = &match(was.director, now.director);
    const bool reroutes = is_rerouted(agent);
    const auto is_stale = [&](const NodeType& type) {
      const bool patrols = dynamic_cast<const nodes::FollowRoute*>(&type) != nullptr;
      return (patrols && reroutes) || (type.kind == NodeKind::action && !plan.keeps_animation);
    };
    old_world_.act(agent, [&](const Turn& turn) {
      plan.restarts = plan.brain->must_restart(turn);
      if (plan.director != nullptr && plan.director->must_restart(turn.as_director()))
        plan.director = nullptr;
      plan.is_disturbed = plan.brain->wind_down(turn, plan.restarts, is_stale);
      if (plan.director != nullptr) plan.director->wind_down(turn.as_director(), false, is_stale);
      // Halting runs scripts, which may fault.
      plan.restarts = plan.restarts || turn.faulted();
    });
  }

  void carry_life(Index agent) {
    const Index now = level_.agents(agent);
    const Identity& was = old_.identities[agent];
    Identity& identity = fresh_.identities[now];
    identity.key = was.key;
    identity.alive = was.alive;
    if (plans_[agent].keeps_animation) identity.lies_until = was.lies_until;
    if (identity.actor == no_index) identity.home = was.home;
    fresh_.minds[now].random = old_.minds[agent].random;
    fresh_.minds[now].woken = plans_[agent].is_disturbed ? 1 : old_.minds[agent].woken;
    Showing& showing = fresh_.showings[now] = old_.showings[agent];
    showing.state = level_.text_or_empty(showing.state);

    const Vitals& vitals = old_.vitals[agent];
    const Vitals at_first = fresh_vitals(level_.was.rules, old_archetype(agent).nature);
    Vitals& kept = fresh_.vitals[now];
    kept.last_attacker = level_.agents(vitals.last_attacker);
    for (Index attribute = 0; attribute < level_.was.rules.attributes.size(); ++attribute) {
      const Index to = level_.attributes(attribute);
      if (to == no_index) continue;
      kept.regenerates[to] = vitals.regenerates[attribute];
      if (vitals.attributes[attribute] != at_first.attributes[attribute])
        kept.attributes[to] = std::min(vitals.attributes[attribute], new_archetype(agent).nature.most[to]);
    }
    const std::span<const ActiveEffect> effects = effects_on(old_, agent);
    for (std::size_t slot = 0; slot < effects.size(); ++slot) {
      ActiveEffect& place = grow_row(fresh_.effects, kept.effects)[slot];
      if (const ActiveEffect& effect = effects[slot]; level_.effects(effect.effect) != no_index)
        place = {level_.effects(effect.effect), effect.until, level_.agents(effect.source)};
    }
    carry_perception(old_.perceptions[agent], fresh_.perceptions[now],
                     new_archetype(agent).nature.senses != no_index);
  }

  void carry_perception(const Perception& old, Perception& fresh, bool has_senses) {
    for (Index slot = 0; slot < old.percepts.size() && has_senses; ++slot) {
      if (level_.agents(old.percepts[slot].agent) == no_index) continue;
      (fresh.percepts[slot] = old.percepts[slot]).agent = level_.agents(old.percepts[slot].agent);
      if (slot == old.chosen) fresh.chosen = slot;
    }
    if (old.recollection == no_index) return;
    fresh.recollection = size_of(fresh_.recollections);
    for (Heard& heard : fresh_.recollections.emplace_back(old_.recollections[old.recollection]))
      heard = carried(level_, heard).value_or(Heard());
  }

  [[nodiscard]] bool has_same_ground(Index agent) {
    return is_unchanged(same_navmeshes_, level_.was.navmeshes, old_archetype(agent).navmesh,
                        level_.now.navmeshes, new_archetype(agent).navmesh);
  }

  /// Whether the designer has put it somewhere else.
  [[nodiscard]] bool is_moved(Index agent) const {
    const Index actor = old_.identities[agent].actor;
    return actor != no_index &&
           (level_.was.actors[actor].position != level_.now.actors[level_.actors(actor)].position ||
            level_.was.actors[actor].yaw != level_.now.actors[level_.actors(actor)].yaw);
  }

  void carry_body(Index agent) {
    constexpr Vec2 out_of_a_new_wall{20, 4};
    const Index now = level_.agents(agent);
    const Identity& was = old_.identities[agent];
    const Identity& identity = fresh_.identities[now];
    Body& body = fresh_.bodies[now];
    const bool is_swept = identity.motor != no_index;
    if (!is_moved(agent)) {
      body = old_.bodies[agent];
      if (is_swept != (was.motor != no_index)) body = {body.position, body.yaw};
      if (!has_same_ground(agent) || is_swept != (was.motor != no_index)) {
        if (std::exchange(body.link, no_index) != no_index)
          body = {level_.before.stage->navmeshes[old_archetype(agent).navmesh]
                      ->links()[old_.bodies[agent].link]
                      .to.position,
                  body.yaw};
        const NavQuery& query = worker_.navigation[new_archetype(agent).navmesh];
        const auto near = query.nearest(body.position);
        const auto ground = near || is_swept ? near : query.nearest(body.position, {}, out_of_a_new_wall);
        body.polygon = ground ? ground->polygon : 0;
        if (ground && !is_swept && identity.has_body()) body.position = ground->position;
      }
      if (is_swept && was.motor != no_index)
        carry_motor(fresh_.motors[identity.motor] = old_.motors[was.motor]);
    }
    if (identity.cadence != no_index) carry_animation(agent);
  }

  void carry_animation(Index agent) {
    const Index now = level_.agents(agent);
    const bool is_kept = plans_[agent].keeps_animation;
    Cadence& cadence = fresh_.cadences[fresh_.identities[now].cadence];
    if (is_kept) {
      take_back_animator(fresh_, now);
      cadence = old_.cadences[old_.identities[agent].cadence];
    }
    if (!is_kept || fresh_.bodies[now].position != old_.bodies[agent].position)
      cadence.last_position = fresh_.bodies[now].position;
    if (!is_kept || std::exchange(cadence.animator, no_index) == no_index) return;
    Gaze& gaze = (lend_animator(level_.now, fresh_, now) = animator_of(level_.was, old_, agent)).gaze;
    gaze.owner = level_.agents.has_lost(gaze.agent) ? no_index : owner_for(agent, gaze.owner);
    gaze.agent = level_.agents(gaze.agent);
  }

  void carry_motor(Motor& motor) const {
    const bool has_lost_hold =
        level_.pieces.has_lost(motor.foothold.piece) || level_.pieces.has_lost(motor.grapple.anchor.piece) ||
        (motor.lit_wall != no_index && level_.was.shadow_walls.size() != level_.now.shadow_walls.size());
    if (has_lost_hold) motor = {};
    motor.foothold.piece = level_.pieces(motor.foothold.piece);
    motor.grapple.anchor.piece = level_.pieces(motor.grapple.anchor.piece);
    motor.jump_input = level_.inputs(motor.jump_input);
  }

  /// Of an order or a gaze, which may also be the player's hands or a sequence.
  [[nodiscard]] Index owner_for(Index agent, Index owner) const {
    if (owner == controls_owner || owner == sequence_owner) return owner;
    return plans_[agent].restarts ? no_index : plans_[agent].brain->parts(owner);
  }

  void carry_mind(Index agent, const Afterglow& old_glow, Afterglow& glow) {
    const Index now = level_.agents(agent);
    const Plan& plan = plans_[agent];
    const Turn fresh(stage_, fresh_, now, worker_);
    const auto copy = [&](const BrainMatch& match, const Turn& from, const Turn& to) {
      match.copy(from, to, &match == plan.brain);
      for (Index part = 0; part < from.brain.parts(); ++part) {
        if (match.parts(part) != no_index)
          glow.parts[to.mind.first_status + to.first_part + match.parts(part)] =
              old_glow.parts[from.mind.first_status + from.first_part + part];
      }
    };
    old_world_.act(agent, [&](const Turn& old) {
      copy(*plan.brain, old, fresh);
      if (plan.director != nullptr) copy(*plan.director, old.as_director(), fresh.as_director());
    });
    fresh.manner() = old_.manners[agent];
    carry_orders(agent, fresh);
  }

  void carry_orders(Index agent, const Turn& fresh) {
    const Mover& old = old_.movers[agent];
    Mover& mover = fresh.mover = old;
    for (Index* owner : {&mover.owner, &mover.facing_owner, &mover.user}) *owner = owner_for(agent, *owner);
    if (old.owner != no_index && mover.owner == no_index) mover.order = {};
    mover.order.zone = level_.zones(old.order.zone);
    if (const float speed = old_archetype(agent).speed; mover.order.walks() && speed != fresh.archetype.speed)
      mover.order.rate = speed > 0 ? mover.order.rate * fresh.archetype.speed / speed : fresh.archetype.speed;
    const bool is_displaced = fresh.body().position != old_.bodies[agent].position;
    if (is_displaced) mover.spot = fresh.body().position;
    if (is_displaced || !has_same_ground(agent) || fresh.archetype.costs != old_archetype(agent).costs)
      mover.corridor = {};

    const Patrol& patrol = old_.patrols[agent];
    const Index route = level_.routes(patrol.route);
    if (route == no_index || level_.routes(old_.identities[agent].duty.route) != fresh.identity().duty.route)
      return;
    const RouteDef& was = level_.was.routes[patrol.route];
    const RouteDef& edited = level_.now.routes[route];
    fresh.patrol = {route, point_on(edited, was, patrol.point), point_on(edited, was, patrol.last_reached),
                    patrol.backwards};
    if (fresh.patrol.point == no_index && edited.mode != RouteMode::once) fresh.patrol.point = 0;
  }

  void carry_holdings() {
    const auto node_for = [&](Index agent, Index node) {
      return level_.agents(agent) == no_index ? no_index : owner_for(agent, node);
    };
    for (Claim claim : old_.claims) {
      const Resource& held = claim.resource;
      claim.node = node_for(claim.agent, claim.node);
      if (claim.node == no_index || level_.agents.has_lost(held.agent) || level_.texts.has_lost(held.object))
        continue;
      claim.agent = level_.agents(claim.agent);
      claim.resource = {level_.text_or_empty(held.name), level_.agents(held.agent),
                        level_.texts(held.object)};
      fresh_.claims.push_back(claim);
    }
    std::ranges::stable_sort(fresh_.claims, {}, &Claim::agent);
    for (const ForcedResult& forced : old_.forced) {
      if (node_for(forced.agent, forced.node) == no_index) continue;
      fresh_.forced.push_back(
          {level_.agents(forced.agent), node_for(forced.agent, forced.node), forced.status});
      fresh_.minds[level_.agents(forced.agent)].has_forced = 1;
    }
  }

  Correspondence level_;
  World old_world_;
  const State& old_;
  const Stage& stage_;
  Surroundings surroundings_;
  Worker worker_;
  State fresh_;
  std::vector<Plan> plans_;  ///< By old agent.
  std::map<std::pair<Index, Index>, BrainMatch> matches_;
  std::map<std::pair<Index, Index>, bool> same_animations_;
  std::map<std::pair<Index, Index>, bool> same_navmeshes_;
};

}  // namespace

std::pair<State, Afterglow> carry_over(const PlayableLevel& before, const PlayableLevel& after,
                                       const State& state, const Afterglow& afterglow, std::uint64_t seed) {
  return Carrier(before, after, state, seed).carry(afterglow);
}

}  // namespace skulk
