#include "runtime/gameplay/vitals.h"

#include <algorithm>

#include "runtime/world/turn.h"

namespace skulk {

namespace {

/// Within the archetype's range. True if that was a loss.
bool add_to(Vitals& vitals, const Rules& rules, const Nature& nature, Index attribute, float amount,
            Step now) {
  const AttributeDef& def = rules.attributes[attribute];
  if (amount < 0 && def.is_vital != 0 && nature.is_invulnerable != 0) return false;
  vitals.attributes[attribute] =
      std::max(def.least, std::min(vitals.attributes[attribute] + amount, nature.most[attribute]));
  if (amount < 0) vitals.regenerates[attribute] = now + def.delay;
  return amount < 0;
}

}  // namespace

Vitals fresh_vitals(const Rules& rules, const Nature& nature) {
  Vitals vitals;
  for (Index attribute = 0; attribute < rules.attributes.size(); ++attribute)
    vitals.attributes[attribute] =
        std::max(rules.attributes[attribute].least,
                 std::min(rules.attributes[attribute].start, nature.most[attribute]));
  return vitals;
}

void spread_aura(const Turn& turn) {
  const Nature& nature = turn.archetype.nature;
  if (nature.aura == no_index) return;
  turn.worker.surroundings.within(turn.body().position, nature.aura_radius, [&](Neighbour other) {
    if (other.agent != turn.self && (turn.archetype_of(other.agent).nature.tags & nature.aura_targets) != 0 &&
        glm::distance(turn.bodies[other.agent].position, turn.body().position) <= nature.aura_radius)
      turn.request(ask::Affect{other.agent, nature.aura, think_interval + 1});
  });
}

void live(const Turn& turn) {
  const Rules& rules = turn.definitions().rules;
  Vitals& vitals = turn.vitals();
  for (ActiveEffect& active : turn.effects()) {
    if (active.effect == no_index) continue;
    const EffectDef& effect = rules.effects[active.effect];
    if (effect.attribute != no_index &&
        add_to(vitals, rules, turn.archetype.nature, effect.attribute, effect.rate * step_seconds,
               turn.now + 1) &&
        rules.attributes[effect.attribute].is_vital != 0)
      vitals.last_attacker = active.source;
    if (turn.now + 1 >= active.until) active = {};
  }
  for (Index attribute = 0; attribute < rules.attributes.size(); ++attribute) {
    if (vitals.attributes[attribute] == turn.archetype.nature.most[attribute]) continue;
    const AttributeDef& def = rules.attributes[attribute];
    const bool is_spent = def.is_vital != 0 && vitals.attributes[attribute] <= def.least;
    const Step from = vitals.regenerates[attribute];
    if (def.regeneration == 0 || turn.now < from || is_spent) continue;
    add_to(vitals, rules, turn.archetype.nature, attribute, def.regeneration * step_seconds, turn.now);
    vitals.regenerates[attribute] = from;
  }
}

bool has_perished(const Stage& stage, const State& state, Index agent, const Body& body) {
  const Definitions& definitions = stage.definitions;
  if (state.identities[agent].motor != no_index && body.position.y < stage.survey->abyss) return true;
  const Nature& nature = definitions.archetypes[state.identities[agent].archetype].nature;
  for (Index attribute = 0; attribute < definitions.rules.attributes.size(); ++attribute) {
    const AttributeDef& def = definitions.rules.attributes[attribute];
    // An archetype whose range is empty does not have the attribute.
    if (def.is_vital != 0 && nature.most[attribute] > def.least &&
        state.vitals[agent].attributes[attribute] <= def.least)
      return true;
  }
  return false;
}

void change_attribute(const Stage& stage, State& state, Index target, Index attribute, float amount,
                      Index source) {
  const Definitions& definitions = stage.definitions;
  if (state.identities[target].alive == 0) return;
  Vitals& vitals = state.vitals[target];
  add_to(vitals, definitions.rules, definitions.archetypes[state.identities[target].archetype].nature,
         attribute, amount, state.step);
  if (amount >= 0 || definitions.rules.attributes[attribute].is_vital == 0) return;
  vitals.last_attacker = source;
  state.events.push_back({EventKind::hurt, target, attribute, source});
  state.stimuli.push_back({.message = {stage.find_text(hurt_stimulus), source, no_index,
                                       state.bodies[source != no_index ? source : target].position},
                           .carriage = Carriage::direct,
                           .recipient = target});
}

void apply_effect(const Stage& stage, State& state, Index target, Index effect, Step at_least, Index source) {
  const EffectDef& def = stage.definitions.rules.effects[effect];
  ActiveEffects& effects = grow_row(state.effects, state.vitals[target].effects);
  ActiveEffect* place = std::ranges::find(effects, effect, &ActiveEffect::effect);
  if (place == effects.end()) {
    if (def.attribute != no_index && def.change != 0)
      change_attribute(stage, state, target, def.attribute, def.change, source);
    place = std::ranges::min_element(effects, {}, &ActiveEffect::until);
  }
  if (const Step duration = std::max(def.duration, at_least); duration > 0)
    *place = {effect, state.step + duration, source};
}

}  // namespace skulk
