#include <bit>

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/gameplay/claims.h"
#include "runtime/systems/gameplay/props.h"

namespace skulk {

namespace {

Value done(const AgentContext& context, const Request::What& request) {
  if (!context.faulted()) context.request(request);
  return Value::of_truth(true);
}

template <ask::Show::What What>
Value show(const AgentContext& context, const Arguments& in) {
  return done(context, ask::Show{What, as_known_text(context, in[0])});
}

/// Visits the living agents of an archetype that are within a distance on the ground plane.
template <class Visit>
void for_each_of(const AgentContext& context, Value archetype, Vec3 centre, float radius,
                 const Visit& visit) {
  const std::string_view id = as_letters(context, archetype);
  if (!(radius >= 0)) return;
  context.worker.spatial_index.within(centre, radius, [&](Neighbour near) {
    if (context.archetype_of(near.agent).id == id) visit(context.bodies[near.agent].position);
  });
}

float as_radius(const AgentContext& context, Value value) {
  return static_cast<float>(std::min(as_number(context, value), max_magnitude));
}

bool is_inside(const AgentContext& context, Vec3 position, Value zone) {
  const Index index = object_named(context, zone, ObjectKind::zone);
  return index != no_index && context.definitions().zones[index].contains(position);
}

Value count_agents(const AgentContext& context, const Arguments& in) {
  const Definitions& definitions = context.definitions();
  Index count = 0;
  if (in[1].kind == ValueKind::unset) {
    // An agent that overrides its archetype's row has a copy, with the same id.
    for (const Index archetype : context.worker.spatial_index.archetypes())
      count += definitions.archetypes[archetype].id == as_letters(context, in[0])
                   ? context.worker.spatial_index.count_of(archetype)
                   : 0;
  } else if (const Index zone = object_named(context, in[1], ObjectKind::zone); zone != no_index) {
    const Bounds box = definitions.zones[zone].bounds();
    for_each_of(context, in[0], box.centre(), glm::length(on_ground(box.size())) / 2 + 0.01F,
                [&](Vec3 position) { count += definitions.zones[zone].contains(position) ? 1 : 0; });
  }
  return Value::of_whole(count);
}

Value count_near(const AgentContext& context, const Arguments& in) {
  const Vec3 centre = as_position(context, in[1]);
  const float radius = as_radius(context, in[2]);
  int count = 0;
  for_each_of(context, in[0], centre, radius,
              [&](Vec3 position) { count += glm::distance(position, centre) <= radius ? 1 : 0; });
  return Value::of_whole(count);
}

Value sectors(const AgentContext& context, const Arguments& in) {
  const Vec3 centre = as_spot(context, in[1]);
  unsigned filled = 0;
  for_each_of(context, in[0], centre, as_radius(context, in[2]), [&](Vec3 position) {
    filled |= 1U << static_cast<unsigned>((yaw_of(position - centre) + 360) / 45) % 8;
  });
  return Value::of_whole(std::popcount(filled));
}

Value nearest_agent(const AgentContext& context, const Arguments& in) {
  const Tags tags = as_tags(context, in[0]);
  const Vec3 here = context.body().position;
  const float radius = as_amount(context, in[1], 0);
  Neighbour best{no_index, infinity};
  context.worker.spatial_index.within(here, radius, [&](Neighbour other) {
    other.distance = glm::distance(here, context.bodies[other.agent].position);
    if (other.agent != context.self && other.distance <= radius &&
        (context.archetype_of(other.agent).traits.tags & tags) != 0)
      best = std::min(best, other);
  });
  return agent_value(best.agent);
}

Value read_shared(const AgentContext& context, const Arguments& in) {
  const std::pair<Index, Index> wanted(context.archetype.traits.squad, as_known_text(context, in[0]));
  const auto found = std::ranges::equal_range(
      context.world().shared_keys, wanted, {},
      [](const SharedKey& each) { return std::pair(each.squad.index, each.name.index); });
  return found.empty() ? in[1] : found.front().value;
}

Value write_shared(const AgentContext& context, const Arguments& in) {
  if (in[1].kind == ValueKind::text) as_known_text(context, in[1]);
  return done(context, SharedKey{context.archetype.traits.squad, as_known_text(context, in[0]), in[1]});
}

Value is_affected(const AgentContext& context, const Arguments& in) {
  const Index effect = row_named(context, context.definitions().rules.effects, in[0]);
  return Value::of_truth(std::ranges::count(effects_on(context.world(), agent_or_self(context, in[1])),
                                            effect, &ActiveEffect::effect) > 0);
}

Value said(const AgentContext& context, const Arguments& in) {
  const auto own =
      std::ranges::equal_range(context.world().speeches, agent_or_self(context, in[0]), {}, &Speech::agent);
  return own.empty() ? Value::of_text(empty_text)
                     : make_text(context, context.definitions().rules.lines[own.front().line].topic);
}

Value set_gait(const AgentContext& context, const Arguments& in) {
  constexpr float most = 100;
  context.gait() = {std::min(as_amount(context, in[0], 0), most),
                    std::min(as_amount(context, in[1], 0), most),
                    static_cast<std::uint8_t>(as_truth(context, in[2])), context.gait().is_visible};
  return Value::of_truth(true);
}

constexpr std::array gameplay_table{
    Function{"state",
             {takes::place("agent")},
             ValueKind::text,
             "An agent's innermost active state, or ''.",
             [](const AgentContext& context, const Arguments& in) {
               const Index agent = as_agent(context, in[0]);
               return Value::of_text(agent == no_index ? empty_text
                                                       : context.world().visibilities[agent].state.index);
             }},
    Function{"alive",
             {takes::place("agent")},
             ValueKind::number,
             "Whether the agent has appeared, and has neither died nor left.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_truth(as_agent(context, in[0]) != no_index &&
                                      context.identities[as_agent(context, in[0])].alive != 0);
             }},
    Function{"player",
             {},
             ValueKind::unset,
             "The player, or ''.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return agent_value(context.loaded_level.lookup->player);
             }},
    Function{"home",
             {},
             ValueKind::vector,
             "Where this agent started.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return Value::of_vector(context.identity().home);
             }},
    Function{
        "point",
        {},
        ValueKind::vector,
        "In a spatial query's script, the point being tested or scored. Elsewhere, this agent's position.",
        [](const AgentContext& context, const Arguments& /*in*/) {
          return Value::of_vector(context.worker.query_point.value_or(context.body().position));
        }},
    Function{"speed",
             {takes::who},
             ValueKind::number,
             "The agent's actual speed, in m/s.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(
                   glm::length(context.bodies[agent_or_self(context, in[0])].avoidance_state.velocity));
             }},
    Function{"count",
             {{takes::name_of("archetype"), {"zone", Function::Takes::text, "zone", true}}},
             ValueKind::number,
             "The number of living agents of an archetype, in the whole level or in a zone.",
             count_agents},
    Function{"count_near",
             {{takes::name_of("archetype"), takes::place("place"), {"radius"}}},
             ValueKind::number,
             "The number of living agents of an archetype within a radius of a place.",
             count_near},
    Function{"sectors",
             {{takes::name_of("archetype"), takes::place("place"), {"radius"}}},
             ValueKind::number,
             "How surrounded a place is: how many of the eight sectors round it hold an agent of the "
             "archetype within the radius.",
             sectors},
    Function{"nearest",
             {{takes::tags, {"radius"}}},
             ValueKind::unset,
             "The nearest other agent within the radius that has one of the tags, or ''.",
             nearest_agent},
    Function{"inside",
             {takes::place("place"), takes::name_of("zone")},
             ValueKind::number,
             "Whether an agent or a place lies in a zone.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_truth(is_inside(context, as_position(context, in[0]), in[1]));
             }},
    Function{"attribute",
             {takes::name_of("attribute"), takes::who},
             ValueKind::number,
             "The current value of an agent's attribute.",
             [](const AgentContext& context, const Arguments& in) {
               const Index attribute = row_named(context, context.definitions().rules.attributes, in[0]);
               return Value::of_number(
                   attribute == no_index
                       ? 0
                       : context.world().vitals[agent_or_self(context, in[1])].attributes[attribute]);
             }},
    Function{"change",
             {{takes::name_of("attribute"), {"amount"}, takes::who}},
             ValueKind::number,
             "Adds to an attribute, at the end of the step.",
             [](const AgentContext& context, const Arguments& in) {
               return done(context,
                           ask::Change{agent_or_self(context, in[2]),
                                       row_named(context, context.definitions().rules.attributes, in[0]),
                                       as_amount(context, in[1])});
             },
             true},
    Function{"affect",
             {takes::name_of("effect"), takes::who},
             ValueKind::number,
             "Applies an effect to an agent, or restarts the effect's timer.",
             [](const AgentContext& context, const Arguments& in) {
               return done(context,
                           ask::Affect{agent_or_self(context, in[1]),
                                       row_named(context, context.definitions().rules.effects, in[0])});
             },
             true},
    Function{"affected",
             {takes::name_of("effect"), takes::who},
             ValueKind::number,
             "Whether the agent is under the effect.",
             is_affected},
    Function{"shared",
             {{{"key", Function::Takes::text, "squad key"}, {"otherwise", Function::Takes::anything}}},
             ValueKind::unset,
             "The value of a key on the squad's blackboard, or the second argument if the key has no value.",
             read_shared},
    Function{"share",
             {{takes::text("key"), {"value", Function::Takes::anything}}},
             ValueKind::number,
             "Sets a key on the squad's blackboard. All members can read it from the next step.",
             write_shared,
             true},
    Function{"holders",
             {takes::name_of("claim")},
             ValueKind::number,
             "How many agents hold a claim of this name, on anything.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_whole(static_cast<double>(
                   context.worker.spatial_index.claims().holders_of(as_known_text(context, in[0]))));
             }},
    Function{"is_on",
             {takes::name_of("prop")},
             ValueKind::number,
             "Whether a door is open, a light lit, a lever pulled, or loot or an obstacle there.",
             [](const AgentContext& context, const Arguments& in) {
               const Index prop = object_named(context, in[0], ObjectKind::prop);
               return Value::of_truth(prop != no_index && context.world().props[prop].is_on != 0);
             }},
    Function{"signal",
             {takes::name_of("object"), takes::text("command")},
             ValueKind::number,
             "Gives an object a command, as a wire would. With '' for the object, the level's chart gets the "
             "command as an event.",
             [](const AgentContext& context, const Arguments& in) {
               return done(context,
                           Delivery{context.now, as_known_text(context, in[0]), as_known_text(context, in[1]),
                                    context.identity().has_body() ? context.self : no_index});
             },
             true},
    Function{"said",
             {takes::who},
             ValueKind::text,
             "The topic of the line that the agent is speaking, or ''.",
             said},
    Function{"gait",
             {{{"pace"}, {"noise"}, {"crouched"}}},
             ValueKind::number,
             "Sets what this agent's speed and footsteps are multiplied by, and whether it crouches.",
             set_gait,
             true},
    Function{"crouched",
             {takes::who},
             ValueKind::number,
             "Whether the agent is crouching.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_truth(context.bodies[agent_or_self(context, in[0])].is_crouched != 0);
             }},
    Function{"near_prop",
             {},
             ValueKind::text,
             "The id of the object that this agent would be offered to use, or ''.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               const Index prop = prompted_prop(context.loaded_level, context.world(), context.self);
               return Value::of_text(prop == no_index ? empty_text
                                                      : context.definitions().props[prop].id.index);
             }},
    Function{"moving",
             {},
             ValueKind::number,
             "Whether the player holds a movement key.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return Value::of_truth(context.world().controls.move != Vec2(0) ||
                                      context.world().controls.has_goal != 0);
             }},
    Function{"held",
             {takes::name_of("input")},
             ValueKind::number,
             "Whether the player holds this input down.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_truth(((context.world().controls.held >> input_named(context, in[0])) & 1U) !=
                                      0);
             }},
    Function{"aim",
             {},
             ValueKind::vector,
             "Where the mouse pointed at the player's last press.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return Value::of_vector(context.world().controls.aim);
             }},
    Function{"goal",
             {takes::text("text")},
             ValueKind::number,
             "Shows the player what to do, until the next goal.",
             show<ask::Show::What::goal>,
             true},
    Function{"announce",
             {takes::text("text")},
             ValueKind::number,
             "Shows the player a text for a few seconds.",
             show<ask::Show::What::notice>,
             true},
    Function{"win",
             {takes::text("text")},
             ValueKind::number,
             "Ends the game as won.",
             show<ask::Show::What::win>,
             true},
    Function{"lose",
             {takes::text("text")},
             ValueKind::number,
             "Ends the game as lost. The player's death does that too.",
             show<ask::Show::What::lose>,
             true},
    Function{"won",
             {},
             ValueKind::number,
             "Whether the game is won.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return Value::of_truth(context.world().game.result == GameResult::won);
             }},
    Function{"lost",
             {},
             ValueKind::number,
             "Whether the game is lost.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return Value::of_truth(context.world().game.result == GameResult::lost);
             }},
};

}  // namespace

std::span<const Function> gameplay_functions() {
  return gameplay_table;
}

}  // namespace skulk
