#include "runtime/mechanics/squads/squads.h"

#include "runtime/mechanics/squads/formation_node.h"
#include "runtime/systems/behaviour/memory_type.h"

namespace skulk {

namespace {

std::span<const Index> own_squad(const AgentContext& context) {
  return context.worker.spatial_index.members_of(context.archetype.traits.squad);
}

/// Each member who senses no target is told of the nearest teller's.
void share_within_squad(const Definitions& level, State& state, std::span<const Index> members, Index name) {
  const auto traits_of = [&](Index agent) -> const ArchetypeTraits& {
    return level.archetypes[state.identities[agent].archetype].traits;
  };
  const auto sensed_by = [&](Index agent) {
    const Percept* target = state.perceptions[agent].target();
    return target != nullptr && target->is_sensed != 0 && target->level == Alertness::alert ? target
                                                                                            : nullptr;
  };
  for (const Index listener : members) {
    if (traits_of(listener).senses == no_index || sensed_by(listener) != nullptr) continue;
    Neighbour nearest{no_index, infinity};
    for (const Index teller : members) {
      const Percept* target = sensed_by(teller);
      if (target == nullptr || traits_of(teller).senses == no_index || !state.identities[teller].is_awake())
        continue;
      const float distance = glm::distance(state.bodies[teller].position, state.bodies[listener].position);
      if (distance < level.senses[traits_of(teller).senses].shares &&
          (traits_of(target->agent).tags & level.senses[traits_of(listener).senses].notices) != 0)
        nearest = std::min(nearest, {teller, distance});
    }
    if (nearest.agent != no_index)
      state.stimuli.push_back(
          {.message = {name, nearest.agent, no_index, sensed_by(nearest.agent)->last_known},
           .propagation = Propagation::direct,
           .recipient = listener});
  }
}

void share_targets(const LoadedLevel& level, State& state, const SpatialIndex& agents) {
  constexpr Step interval = steps_per_second / 4;
  const Index name = agents.squads().empty() ? no_index : level.find_text(squad_target_stimulus);
  if (name == no_index) return;
  for (const auto& [squad, members] : agents.squads()) {
    // The squads take turns.
    if (!members.empty() && (state.step + state.identities[members.front()].key) % interval == 0)
      share_within_squad(level.definitions, state, members, name);
  }
}

std::span<const Function> squad_functions() {
  static constexpr std::array table{
      Function{"leader",
               {},
               ValueKind::unset,
               "The living member of this agent's squad with the highest rank, which may be itself. It is '' "
               "if none has a rank.",
               [](const AgentContext& context, const Arguments& /*in*/) {
                 return agent_value(leader_of(context));
               }},
      Function{"squad_size",
               {},
               ValueKind::number,
               "How many members of this agent's squad are alive, with itself. It is 1 without a squad.",
               [](const AgentContext& context, const Arguments& /*in*/) {
                 return Value::of_whole(std::max<Index>(size_of(own_squad(context)), 1));
               }},
      Function{"squad_centre",
               {},
               ValueKind::vector,
               "The mean position of the living members of this agent's squad.",
               [](const AgentContext& context, const Arguments& /*in*/) {
                 Vec3 offset{};
                 const std::span<const Index> members = own_squad(context);
                 for (const Index member : members)
                   offset += (context.bodies[member].position - context.body().position) /
                             static_cast<float>(members.size());
                 return Value::of_vector(context.body().position + offset);
               }}};
  return table;
}

}  // namespace

Index leader_of(const AgentContext& context) {
  Index leader = no_index;
  Index highest = 0;
  for (const Index member : own_squad(context)) {
    if (const Index rank = context.archetype_of(member).traits.rank; rank > highest)
      std::tie(leader, highest) = std::pair(member, rank);
  }
  return leader;
}

Mechanic squads_mechanic() {
  return {.nodes = {make_node_type<nodes::KeepFormation>},
          .functions = squad_functions,
          .act_on_agents = share_targets};
}

}  // namespace skulk
