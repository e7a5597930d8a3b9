#include "editors/model/level/hud.h"

#include "core/assets/level_types.h"
#include "core/assets/project_types.h"
#include "editors/analysis/recording/play_session.h"
#include "editors/compiler/project/key_names.h"
#include "editors/model/level/game_view.h"
#include "runtime/mechanics/casualties/casualties.h"
#include "runtime/mechanics/weapons/weapons.h"
#include "runtime/systems/behaviour/node_type.h"
#include "runtime/systems/cinematics/checkpoints.h"
#include "runtime/systems/cinematics/sequences.h"
#include "runtime/systems/gameplay/props.h"
#include "runtime/systems/senses/hearing.h"

namespace skulk {

namespace {

/// Whether the player's brain or the level's chart does, since a project's levels may have different players.
bool reads_input(const PlaySession& play, const std::string& action) {
  const LevelLookup& lookup = *play.world().loaded_level().lookup;
  return std::ranges::any_of(std::array{lookup.player, lookup.level}, [&](Index agent) {
    return agent != no_index && (play.brain_sources(agent).inputs.contains(action) ||
                                 play.brain_sources(agent).events.contains("press." + action) ||
                                 play.brain_sources(agent).events.contains("press"));
  });
}

void add_keys(Overlay::Hud& hud, const LevelSession& level, const World& world,
              const ArchetypeTraits& traits) {
  std::string locomotions;
  for (const Binding& binding : bindings_of(level.project)) {
    if (binding.action.empty())
      locomotions += (binding.key.size() > 1 ? " " : "") + caption_of_key(binding.key);
    if (!binding.action.empty() && reads_input(*level.play, binding.action))
      hud.keys.emplace_back(caption_of_key(binding.key), binding.label);
  }
  if (traits.movement == no_index || world.definitions().rules.movements[traits.movement].walks != 0)
    hud.keys.emplace(hud.keys.begin(), trim(locomotions), "Move");
  if (is_filmed_by(world, CameraKind::orbit)) hud.keys.emplace_back("Right drag", "Look");
  if (is_filmed_by(world, CameraKind::first_person)) hud.keys.emplace_back("Mouse", "Look");
  hud.keys.emplace_back("F4", "Leave");
}

/// A bar for each weapon with a magazine that the player's tree names.
void add_ammunition(Overlay::Hud& hud, const World& world, Index player) {
  const Definitions& level = world.definitions();
  const BrainDef& brain = brain_of(level, world.state().identities[player]);
  const auto held = std::ranges::equal_range(held_weapons.in(world.state()), player, {}, &HeldWeapon::agent);
  for (const WeaponDef& weapon : weapons.in(level)) {
    const auto fires_it = [&](const NodeDef& node) {
      const NodeType& type = *world.loaded_level().node_types[node.type];
      const Index op = type.facts.tag == "FireWeapon"
                           ? brain.ports[node.first_port + type.find("weapon")->index]
                           : no_index;
      return op != no_index && level.code[op].code == OpCode::constant &&
             level.constants[level.code[op].a].index() == weapon.id;
    };
    if (weapon.magazine == 0 || std::ranges::none_of(brain.nodes, fires_it)) continue;
    const auto found = std::ranges::find(held, weapon.id, &HeldWeapon::weapon);
    const HeldWeapon own =
        found != held.end() ? *found : HeldWeapon{.loaded = weapon.magazine, .spare = weapon.spare};
    hud.meters.push_back({with_capital(level.texts[weapon.id].text),
                          own.reloaded != never         ? "Reloading"
                          : own.spare == endless_rounds ? std::to_string(own.loaded)
                                                        : fmt::format("{} + {}", own.loaded, own.spare),
                          static_cast<float>(own.loaded) / static_cast<float>(weapon.magazine),
                          weapon.colour});
  }
}

float darkness_of(const Definitions& definitions, const State& state) {
  const auto since = static_cast<float>(state.step - state.game.result_changed);
  if (awaits_restart(definitions, state.game)) return std::min(1.0F, 1.2F * since / fade_out_steps);
  return state.game.restarts > 0 && state.game.result == GameResult::playing
             ? std::max(0.0F, 1 - since / fade_in_steps)
             : 0;
}

void add_prompt(Overlay::Hud& hud, const LevelSession& level, const World& world, Index player) {
  const Index prop = world.state().locomotions[player].user == no_index
                         ? prompted_prop(world.loaded_level(), world.state(), player)
                         : no_index;
  const Element* use = level.project.elements().find(
      IdIndex(level.project, settings_of(level.project, input_type.facts.tag)).find(use_input));
  if (prop == no_index || use == nullptr) return;
  const PropDef& def = world.definitions().props[prop];
  const bool is_locked = world.state().props[prop].is_locked != 0;
  hud.prompt = {is_locked ? "" : caption_of_key((*use)[input_type.key]),
                is_locked ? "Locked" : def.use.prompt};
  hud.prompt_position =
      (def.kind == PropKind::link ? def.position + def.size / 2.0F
                                  : position_of_prop(world.definitions(), world.state(), prop)) +
      up * (def.kind == PropKind::light ? 0.3F : 1.4F);
}

}  // namespace

float share_of(const AttributeDef& attribute, float value, float most) {
  return most > attribute.least ? (value - attribute.least) / (most - attribute.least) : 0;
}

Overlay::Hud hud_of(const LevelSession& level) {
  constexpr float wound_fades = 30;
  const World& world = level.play->world();
  const Definitions& definitions = world.definitions();
  const State& state = world.state();
  const Index player = world.loaded_level().lookup->player;
  const ArchetypeTraits& traits = definitions.archetypes[state.identities[player].archetype].traits;
  Overlay::Hud hud{.goal = definitions.texts[state.game.goal].text};
  for (Index index = 0; index < definitions.rules.attributes.size(); ++index) {
    const AttributeDef& attribute = definitions.rules.attributes[index];
    const float value = state.vitals[player].attributes[index];
    if (attribute.has_meter != 0 && traits.most[index] > attribute.least)
      hud.meters.push_back({with_capital(attribute.id),
                            fmt::format("{:.0f} / {:.0f}", std::ceil(value), traits.most[index]),
                            share_of(attribute, value, traits.most[index]), attribute.colour});
  }
  add_ammunition(hud, world, player);
  if (is_downed(state, player)) hud.conditions.emplace_back("Downed", colours::error);
  const Visibility& shown = state.visibilities[player];
  const auto minds_the_dark = [](const SenseDef& sense) { return sense.range > 0 && sense.dark_range < 1; };
  if (definitions.daylight < 1 && std::ranges::any_of(definitions.senses, minds_the_dark))
    hud.meters.push_back({"Light", "", shown.light, Colour{0xffe9a0}});
  if (shown.is_hidden != 0) hud.conditions.emplace_back("Hidden", colours::success);
  for (const ActiveEffect& active : effects_on(state, player)) {
    if (active.effect != no_index)
      hud.conditions.emplace_back(with_capital(definitions.rules.effects[active.effect].id),
                                  definitions.rules.effects[active.effect].colour);
  }
  if (state.step < state.game.notice_ends && state.game.result == GameResult::playing)
    hud.notice = definitions.texts[state.game.notice].text;
  if (const Heard* hurt = last_heard(definitions, state, player, hurt_stimulus))
    hud.wound = std::max(0.0F, 1 - static_cast<float>(state.step - hurt->when) / wound_fades);
  add_keys(hud, level, world, traits);
  hud.darkness = darkness_of(definitions, state);
  hud.has_crosshair = is_filmed_by(world, CameraKind::first_person);
  hud.is_cinematic = is_in_cinematic(definitions, state);
  if (state.game.result == GameResult::playing) {
    add_prompt(hud, level, world, player);
    return hud;
  }
  const bool restarts = awaits_restart(definitions, state.game);
  hud.afterwards = restarts                       ? "From the last checkpoint"
                   : next_level(level) != nullptr ? "Enter goes on to the next level"
                                                  : "Enter plays again";
  hud.result = state.game.result == GameResult::won ? "You win" : restarts ? "Try again" : "You lose";
  hud.result_colour = state.game.result == GameResult::won ? colours::success : colours::error;
  hud.verdict = definitions.texts[state.game.verdict].text;
  return hud;
}

const Document* next_level(const LevelSession& level) {
  const auto name = level.project[level.root].given(level_type.next);
  return name && level.play->world().state().game.result == GameResult::won
             ? level.project.document(level_path(*name))
             : nullptr;
}

}  // namespace skulk
