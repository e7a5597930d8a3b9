#pragma once

#include "runtime/data/state/glance.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct FollowRoute : ActionType {
  FollowRoute()
      : ActionType({.tag = "FollowRoute",
                    .icon = "route",
                    .sentence = "Patrol[ {route}][ to the next {until}][, at {pace} speed]",
                    .help =
                        "Patrols a route, from where it left off. Passes over a point that no path leads to. "
                        "Fails if there is nothing left to walk."}) {
    needs_level = true;
  }

  enum class Until : std::uint8_t { end, wait };

  prop::Choice<Until> until{this,
                            "until",
                            {.default_value = "end",
                             .choices = {"end", "wait"},
                             .help = "When to succeed. With 'wait' it succeeds at each point that has a wait "
                                     "or an action, and leaves those to the next nodes."}};
  prop::Output wait{this, "wait", {.help = "The key that gets the seconds still to wait when it succeeds."}};
  prop::Output action{
      this, "action", {.help = "The key that gets the point's action when it succeeds, or else ''."}};
  prop::Object route{this, "route", {.of = "route", .help = "The route, if not the agent's own."}};
  prop::Number pace{this,
                    "pace",
                    {.default_value = "1",
                     .unit = "×",
                     .min = 0.01,
                     .max = 10,
                     .help = "A multiple of the archetype's speed."}};

  enum class Phase : std::uint32_t { walking, turning, staying };

  struct Memory {
    Phase phase;
    Index misses;  ///< Points in a row that could not be reached.
    Glance stay;   ///< The pause at a point. With an angle of zero, the agent just waits.
    Ref<MotionDef> motion;
    Index ticket;  ///< The action ticket of the point's clip, or zero.
    SKULK_FIELDS(phase, misses, stay, motion, ticket)

    bool visit_references(auto& visit) { return ticket == 0 || visit(motion); }
  };

  [[nodiscard]] Status start(const Node& node) const override {
    const AgentContext& context = node.context;
    const Index wanted = route_index(node);
    if (wanted == no_index) return Status::failure;
    if (context.patrol.route != wanted) context.patrol = {.route = wanted};
    return context.patrol.point < route_of(context).points.size() ? walk(node) : Status::failure;
  }

  [[nodiscard]] Status resume(const Node& node) const override {
    auto& memory = node.memory<Memory>();
    // Another FollowRoute running in parallel may have changed the agent's patrol.
    const Index point =
        memory.phase == Phase::walking ? node.context.patrol.point : node.context.patrol.last_reached;
    if (node.context.patrol.route == no_index || point >= route_of(node.context).points.size()) {
      stop_clip(node);
      return Status::failure;
    }
    if (memory.phase != Phase::walking) return stay(node);
    switch (node.outcome()) {
      case Outcome::under_way: return Status::running;
      case Outcome::replaced: return start(node);
      case Outcome::arrived: return arrive(node);
      case Outcome::failed: break;
    }
    const AgentContext& context = node.context;
    context.emit(EventKind::unreachable, context.patrol.route, context.patrol.point);
    advance(context);
    return ++memory.misses >= route_of(context).points.size() || context.patrol.point == no_index
               ? Status::failure
               : walk(node);
  }

  void halt(const Node& node) const override {
    stop_clip(node);
    NodeType::halt(node);
  }

 private:
  static void start_clip(const Node& node, Index action_text) {
    const AgentContext& context = node.context;
    auto& memory = node.memory<Memory>();
    if (action_text == no_index || context.animation() == nullptr) return;
    memory.motion = index_by_id(context.animation()->motions, context.definitions().texts[action_text].text);
    if (memory.motion != no_index)
      memory.ticket = context.animator()->start_action(*context.animation(), memory.motion);
  }

  /// Whether to wait for the point's clip to end. A looping clip lasts only as long as the point's wait.
  static bool awaits_clip(const Node& node) {
    const auto& memory = node.memory<Memory>();
    if (memory.ticket == 0) return false;
    const MotionDef& motion = node.context.animation()->motions[memory.motion];
    const LayerState& layer = node.context.animator()->layers[motion.layer];
    return motion.loops == 0 && layer.ticket == memory.ticket && layer.action != no_index;
  }

  static void stop_clip(const Node& node) {
    auto& memory = node.memory<Memory>();
    if (memory.ticket != 0)
      node.context.animator()->stop_action(node.context.animation()->motions[memory.motion].layer,
                                           std::exchange(memory.ticket, 0));
  }
  static const RouteDef& route_of(const AgentContext& context) {
    return context.loaded_level.definitions.routes[context.patrol.route];
  }

  static void advance(const AgentContext& context) {
    Patrol& patrol = context.patrol;
    const RouteDef& route = route_of(context);
    const Index last = size_of(route.points) - 1;
    if (route.mode == RouteMode::ping_pong && last > 0) {
      if (patrol.point == 0 || patrol.point == last) patrol.backwards = patrol.point == last ? 1 : 0;
      patrol.point = patrol.backwards != 0 ? patrol.point - 1 : patrol.point + 1;
    } else if (patrol.point < last) {
      ++patrol.point;
    } else {
      patrol.point = route.mode == RouteMode::once ? no_index : 0;
    }
  }

  [[nodiscard]] Index route_index(const Node& node) const {
    if (!node.has(route)) return node.context.identity().duty.route;
    if (const InternedName& named = as_object(node.context, node.value(route));
        named.meaning == Meaning::route)
      return named.index;
    node.context.fail(Fault::not_a_route);
    return no_index;
  }

  [[nodiscard]] Status walk(const Node& node) const {
    const AgentContext& context = node.context;
    const RouteDef& route = route_of(context);
    const RoutePointDef& point = route.points[context.patrol.point];
    const bool is_end = route.points.size() == 1 ||
                        (route.mode == RouteMode::once && context.patrol.point + 1 == route.points.size());
    const bool stops = point.is_stop() || is_end;
    node.give({.kind = stops ? OrderKind::walk : OrderKind::walk_through,
               .goal = point.position,
               .within = stops ? 0.05F : 0.15F,
               .rate = context.archetype.speed * node[pace]});
    return Status::running;
  }

  [[nodiscard]] Status arrive(const Node& node) const {
    const AgentContext& context = node.context;
    const Index reached = context.patrol.point;
    if (reached != context.patrol.last_reached) {
      context.emit(EventKind::reach, context.patrol.route, reached);
      node.memory<Memory>().misses = 0;
    }
    context.patrol.last_reached = reached;
    advance(context);

    const RoutePointDef& point = route_of(context).points[reached];
    if (!point.is_stop()) return walk_on(node);

    auto& memory = node.memory<Memory>();
    memory.phase = Phase::turning;
    memory.stay = {context.now,
                   steps_in(point.looks_around != 0 && point.wait == 0 ? usual_look_seconds : point.wait)};
    return stay(node);
  }

  /// Turns to the point's facing, and then spends what is left of its wait.
  [[nodiscard]] Status stay(const Node& node) const {
    constexpr float look_angle = 60;
    const AgentContext& context = node.context;
    const RoutePointDef& point = route_of(context).points[context.patrol.last_reached];
    auto& memory = node.memory<Memory>();
    if (memory.phase == Phase::turning) {
      if (point.has_facing != 0 && std::abs(wrap_degrees(point.facing - context.body().yaw)) > 0.01F) {
        node.give({.kind = OrderKind::face, .yaw = point.facing, .rate = context.archetype.turn_rate});
        return Status::running;
      }
      const Step left =
          memory.stay.duration - std::min(memory.stay.duration, context.now - memory.stay.began);
      if (point.action != no_index)
        context.emit(EventKind::action, context.patrol.route, context.patrol.last_reached);
      if (node[until] == Until::wait && (point.wait > 0 || point.action != no_index))
        return succeed(node, seconds_in(left), point.action);
      memory.phase = Phase::staying;
      start_clip(node, point.action);
      memory.stay = {context.now, left, context.body().yaw, point.looks_around != 0 ? look_angle : 0};
    }
    if (memory.stay.is_over(context.now)) return awaits_clip(node) ? Status::running : walk_on(node);
    node.give(memory.stay.order(context.now));
    return Status::running;
  }

  [[nodiscard]] Status walk_on(const Node& node) const {
    stop_clip(node);
    node.memory<Memory>().phase = Phase::walking;
    const bool at_end = node.context.patrol.point == no_index || route_of(node.context).points.size() == 1;
    return at_end ? succeed(node, 0, no_index) : walk(node);
  }

  [[nodiscard]] Status succeed(const Node& node, double seconds_to_wait, Index action_text) const {
    node.write(wait, Value::of_number(seconds_to_wait));
    node.write(action, Value::of_text(action_text == no_index ? empty_text : action_text));
    return Status::success;
  }
};

}  // namespace skulk::nodes
