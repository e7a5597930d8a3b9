#include "runtime/mechanics/casualties/casualties.h"

#include "runtime/mechanics/casualties/revive_node.h"
#include "runtime/systems/behaviour/memory_type.h"
#include "runtime/systems/level/debug_draw.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

namespace {

void add_casualty(const LoadedLevel& level, State& state, Index agent, bool& is_downed) {
  Identity& identity = state.identities[agent];
  const ArchetypeTraits& traits = level.definitions.archetypes[identity.archetype].traits;
  // Nobody can reach one who has fallen out of the level.
  if ((traits.downed == 0 && traits.corpse == 0) || state.bodies[agent].position.y < level.lookup->abyss)
    return;
  is_downed = traits.downed > 0;
  identity.lies_until = std::max(identity.lies_until, state.step + traits.downed + traits.corpse);
  casualties.edit(state).push_back({agent, is_downed ? state.step + traits.downed : never});
  if (is_downed)
    state.events.push_back({EventKind::downed, agent, no_index, state.vitals[agent].last_attacker});
}

void bleed_out(const LoadedLevel& level, State& state, const SpatialIndex& /*agents*/) {
  if (casualties.in(state).empty()) return;
  for (Casualty& each : casualties.edit(state)) {
    if (each.dies > state.step) continue;
    each = {each.agent};
    announce_death(level, state, each.agent);
  }
  std::erase_if(casualties.edit(state), [&](const Casualty& each) {
    return !each.is_downed() && state.step >= state.identities[each.agent].lies_until;
  });
}

void look_for_bodies(const AgentContext& context, const SenseDef& sense) {
  const State& state = context.world();
  for (const Casualty& each : casualties.in(state)) {
    const Vec3 place = context.bodies[each.agent].position;
    if (each.is_found != 0 || glm::distance(place, context.body().position) > sense.range ||
        !context.archetype.traits.is_friend_of(context.archetype_of(each.agent).traits))
      continue;
    const Index name = context.loaded_level.find_text(each.is_downed() ? downed_stimulus : corpse_stimulus);
    const Posture finder = Posture::of(context.definitions(), state, context.self);
    const Vec3 chest = place + up * 0.3F;
    if (name == no_index ||
        !Outlook::of(sense, finder, place, {.light = state.visibilities[each.agent].light}).is_open() ||
        !can_see(context, finder.eyes, chest))
      continue;
    context.at_commit([body = each.agent, finder = context.self, name, place](State& now) {
      std::vector<Casualty>& all = casualties.edit(now);
      const auto found = std::ranges::find(all, body, &Casualty::agent);
      if (found != all.end() && std::exchange(found->is_found, 1) == 0)
        now.stimuli.push_back({.message = {name, body, no_index, place},
                               .propagation = Propagation::direct,
                               .recipient = finder});
    });
  }
}

std::span<const Function> casualty_functions() {
  static constexpr std::array table{
      Function{"downed",
               {takes::place("agent")},
               ValueKind::number,
               "Whether the agent lies downed, and can still be revived. It is not alive meanwhile.",
               [](const AgentContext& context, const Arguments& in) {
                 return Value::of_truth(is_downed(context.world(), as_agent(context, in[0])));
               }},
      Function{"nearest_downed",
               {{{"radius"}}},
               ValueKind::unset,
               "The nearest downed friend within the radius, seen or not, or ''.",
               [](const AgentContext& context, const Arguments& in) {
                 return agent_value(nearest_downed(context, as_amount(context, in[0], 0)));
               }}};
  return table;
}

void draw_downed(const Definitions& level, const State& state, DebugDraw& canvas) {
  for (const Casualty& each : casualties.in(state)) {
    const Step whole = level.archetypes[state.identities[each.agent].archetype].traits.downed;
    if (!each.is_downed() || whole == 0) continue;
    // An arc that runs down with the time that is left.
    const float left =
        static_cast<float>(std::min(each.dies - state.step, whole)) / static_cast<float>(whole);
    std::vector<Vec3> arc;
    for (int piece = 0; piece <= 24; ++piece)
      arc.push_back(state.bodies[each.agent].position + direction_of(15 * left * static_cast<float>(piece)));
    canvas.ribbon(std::move(arc), Colour{0xff5c5c}, 0.12F, 0.9F);
  }
}

}  // namespace

bool is_downed(const State& state, Index agent) {
  return std::ranges::any_of(casualties.in(state),
                             [&](const Casualty& each) { return each.agent == agent && each.is_downed(); });
}

Index nearest_downed(const AgentContext& context, float radius) {
  Neighbour best{no_index, infinity};
  for (const Casualty& each : casualties.in(context.world())) {
    const Neighbour other{each.agent,
                          glm::distance(context.bodies[each.agent].position, context.body().position)};
    if (each.is_downed() && other.distance <= radius &&
        context.archetype.traits.is_friend_of(context.archetype_of(each.agent).traits))
      best = std::min(best, other);
  }
  return best.agent;
}

Mechanic casualties_mechanic() {
  return {.state = {&casualties},
          .nodes = {make_node_type<nodes::Revive>},
          .functions = casualty_functions,
          .sense = look_for_bodies,
          .fall = add_casualty,
          .act_on_agents = bleed_out,
          // Reviving an agent, or a restart from a checkpoint, drops it too.
          .drop_agent =
              [](State& state, Index agent) {
                if (!casualties.in(state).empty())
                  std::erase_if(casualties.edit(state),
                                [&](const Casualty& each) { return each.agent == agent; });
              },
          // The spawners start over.
          .restart =
              [](State& state) {
                std::erase_if(casualties.edit(state), [&](const Casualty& each) {
                  Identity& identity = state.identities[each.agent];
                  if (identity.spawner != no_index) identity.lies_until = 0;
                  return identity.spawner != no_index;
                });
              },
          .is_sound =
              [](const State& state) {
                return std::ranges::all_of(casualties.in(state), [&](const Casualty& each) {
                  return state.identities[each.agent].has_body();
                });
              },
          .draw = draw_downed};
}

}  // namespace skulk
