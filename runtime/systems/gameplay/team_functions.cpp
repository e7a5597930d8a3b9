#include "runtime/systems/behaviour/function_parts.h"

namespace skulk {
namespace {

/// Null for '', which is what a function gives when it finds nobody.
const ArchetypeTraits* traits_of(const AgentContext& context, Value who) {
  const Index agent = who.kind == ValueKind::unset ? context.self : as_agent(context, who);
  return agent == no_index ? nullptr : &context.archetype_of(agent).traits;
}

constexpr std::array team_table{
    Function{"has_tag",
             {takes::tags, takes::who},
             ValueKind::number,
             "Whether the agent has one of the tags, or is in that faction. It is false for ''.",
             [](const AgentContext& context, const Arguments& in) {
               const ArchetypeTraits* traits = traits_of(context, in[1]);
               return Value::of_truth(traits != nullptr && (traits->tags & as_tags(context, in[0])) != 0);
             }},
    Function{"is_friend",
             {takes::place("agent")},
             ValueKind::number,
             "Whether the agent is of this one's faction, or an ally. Without a faction, whether they share "
             "a tag.",
             [](const AgentContext& context, const Arguments& in) {
               const ArchetypeTraits* other = traits_of(context, in[0]);
               return Value::of_truth(other != nullptr && context.archetype.traits.is_friend_of(*other));
             }},
    Function{"is_enemy",
             {takes::place("agent")},
             ValueKind::number,
             "Whether this agent's faction, or its senses, would take the agent as a target.",
             [](const AgentContext& context, const Arguments& in) {
               const ArchetypeTraits* other = traits_of(context, in[0]);
               return Value::of_truth(other != nullptr && context.archetype.traits.is_enemy_of(*other));
             }},
};

}  // namespace

std::span<const Function> team_functions() {
  return team_table;
}

}  // namespace skulk
