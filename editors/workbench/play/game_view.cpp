#include "editors/workbench/play/game_view.h"

#include "core/assets/level_types.h"
#include "editors/workbench/level/figures.h"
#include "editors/workbench/level/pointer.h"
#include "editors/workbench/play/event_text.h"
#include "editors/workbench/play/play_session.h"
#include "runtime/gameplay/props.h"
#include "runtime/senses/hearing.h"

namespace skulk {

namespace {

LevelScene::Shape shape_of_prop(LevelScene::Shape shape, const PropDef& prop, const PropState& now,
                                Step step) {
  constexpr float steps_to_swing = 14;
  if (prop.kind != PropKind::door) {
    shape.hidden = shape.hidden || now.is_on == 0;
    return shape;
  }
  const float done =
      now.changed == 0 ? 1 : std::min(1.0F, static_cast<float>(step - now.changed) / steps_to_swing);
  const Vec3 hinge = prop.position + direction_of(prop.yaw + 90) * (prop.size.x / 2);
  shape.placed.transform =
      compose(hinge, {0, 92 * now.swing * (now.is_on != 0 ? done : 1 - done), 0}, Vec3(1)) *
      compose(-hinge, {}, Vec3(1)) * shape.placed.transform;
  return shape;
}

std::string with_capital(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

float share_of(const AttributeDef& attribute, float value, float most) {
  return most > attribute.least ? (value - attribute.least) / (most - attribute.least) : 0;
}

void draw_vitals(Overlay& overlay, const World& world, Index agent) {
  const Rules& rules = world.definitions().rules;
  const ArchetypeDef& archetype = world.definitions().archetypes[world.state().identities[agent].archetype];
  const Vitals& vitals = world.state().vitals[agent];
  const Vec3 feet = world.state().bodies[agent].position;
  for (Index index = 0;
       index < rules.attributes.size() && world.state().identities[agent].role != Role::player; ++index) {
    if (rules.attributes[index].is_vital != 0 && vitals.attributes[index] < archetype.nature.most[index])
      overlay.gauges.push_back(
          {feet + up * (archetype.height + 0.05F),
           share_of(rules.attributes[index], vitals.attributes[index], archetype.nature.most[index]),
           rules.attributes[index].colour});
  }
  if (archetype.nature.aura != no_index)
    overlay.ribbons.push_back({ground_circle(feet, archetype.nature.aura_radius),
                               rules.effects[archetype.nature.aura].colour, 0.1F, 0.5F});
  float radius = archetype.radius;
  for (const ActiveEffect& active : vitals.effects) {
    if (active.effect != no_index)
      overlay.ribbons.push_back(
          {ground_circle(feet, radius += 0.18F), rules.effects[active.effect].colour, 0.14F});
  }
}

void add_keys(Overlay::Hud& hud, const LevelSession& level) {
  hud.keys.emplace_back("WASD", "Move");
  for (const Handle handle : settings_of(level.project, input_type.facts.tag)) {
    const Element& input = level.project[handle];
    const std::string key = with_capital(std::string(trim(input[input_type.key])));
    const bool is_button = key == "Left" || key == "Middle" || key == "Right";
    hud.keys.emplace_back(is_button ? key + " click" : key,
                          input.given(input_type.label).value_or(with_capital(std::string(input.id()))));
  }
  hud.keys.emplace_back("F4", "Leave");
}

void add_prompt(Overlay::Hud& hud, const LevelSession& level, const World& world, Index player) {
  const Index prop = world.state().movers[player].user == no_index
                         ? prompted_prop(world.stage(), world.state(), player)
                         : no_index;
  const Element* use = level.project.elements().find(
      IdIndex(level.project, settings_of(level.project, input_type.facts.tag)).find(use_input));
  if (prop == no_index || use == nullptr) return;
  const PropDef& def = world.definitions().props[prop];
  const bool is_locked = world.state().props[prop].is_locked != 0;
  hud.prompt = {is_locked ? "" : with_capital((*use)[input_type.key]), is_locked ? "Locked" : def.use.prompt};
  hud.prompt_position =
      (def.kind == PropKind::link ? def.position + def.size / 2.0F
                                  : position_of_prop(world.definitions(), world.state(), prop)) +
      up * (def.kind == PropKind::light ? 0.3F : 1.4F);
}

}  // namespace

Camera top_down_camera(Vec3 player, Vec2 size, float distance) {
  return {.pivot = player + up, .yaw = 180, .pitch = 60, .distance = distance, .size = size};
}

float ceiling_of_view(const LevelSession& level) {
  constexpr float storey = 2.4F;
  if (!level.is_in_game) return infinity;
  return level.play->world().state().bodies[level.play->world().stage().survey->player].position.y + storey;
}

std::map<Handle, LevelScene::Shape> changed_shapes(const LevelSession& level) {
  std::map<Handle, LevelScene::Shape> shapes = carried_shapes(level);
  if (level.play == nullptr) return shapes;
  const World& world = level.play->world();
  for (Index prop = 0; prop < world.state().props.size(); ++prop) {
    const auto own = level.scene.shapes().find(level.play->sources().props[prop]);
    if (own == level.scene.shapes().end()) continue;
    LevelScene::Shape& shape = shapes.insert(*own).first->second;
    shape =
        shape_of_prop(shape, world.definitions().props[prop], world.state().props[prop], world.state().step);
  }
  if (!level.is_in_game) return shapes;
  const float ceiling = ceiling_of_view(level);
  for (const auto& entry : level.scene.shapes()) {
    if (entry.second.placed.bounds().min.y > ceiling) shapes.insert(entry).first->second.hidden = true;
  }
  return shapes;
}

void draw_happenings(Overlay& overlay, const LevelSession& level) {
  const World& world = level.play->world();
  const State& state = world.state();
  const float ceiling = ceiling_of_view(level);
  for (const Figure& figure : overlay.figures) {
    if (figure.agent != no_index && state.identities[figure.agent].alive != 0 && figure.costume.character)
      draw_vitals(overlay, world, figure.agent);
  }
  for (const Speech& speech : state.speeches) {
    const Vec3 head = eyes_of(world.definitions(), state, speech.agent) + up * 0.3F;
    if (state.bodies[speech.agent].position.y < ceiling)
      overlay.bubbles.push_back({head, words_of(world.definitions(), speech.line, speech.landmark)});
  }
  for (const Missile& missile : state.missiles) {
    const float share =
        static_cast<float>(state.step - missile.thrown) / static_cast<float>(missile.lands - missile.thrown);
    overlay.dots.push_back({point_on_link(missile.from, missile.noise.position, share), colours::white, 4});
  }
  for (const Overlay::Lamp& lamp : level.is_in_game ? std::span(overlay.lamps) : std::span<Overlay::Lamp>()) {
    if (!is_hidden(level, lamp.position, ceiling))
      overlay.dots.push_back(
          {.position = lamp.position, .colour = lamp.colour, .radius = 22, .is_glow = true});
  }
}

Overlay::Hud hud_of(const LevelSession& level) {
  constexpr Step notice_lasts = 4 * steps_per_second;
  constexpr float wound_fades = 30;
  const World& world = level.play->world();
  const Definitions& definitions = world.definitions();
  const State& state = world.state();
  const Index player = world.stage().survey->player;
  const Nature& nature = definitions.archetypes[state.identities[player].archetype].nature;
  Overlay::Hud hud{.goal = definitions.texts[state.game.goal].text};
  for (Index index = 0; index < definitions.rules.attributes.size(); ++index) {
    const AttributeDef& attribute = definitions.rules.attributes[index];
    const float value = state.vitals[player].attributes[index];
    if (attribute.has_meter != 0)
      hud.meters.push_back({with_capital(attribute.id),
                            fmt::format("{:.0f} / {:.0f}", std::ceil(value), nature.most[index]),
                            share_of(attribute, value, nature.most[index]), attribute.colour});
  }
  const Showing& shown = state.showings[player];
  const auto minds_the_dark = [](const SenseDef& sense) { return sense.range > 0 && sense.dark_range < 1; };
  if (definitions.daylight < 1 && std::ranges::any_of(definitions.senses, minds_the_dark))
    hud.meters.push_back({"Light", "", shown.light, Colour{0xffe9a0}});
  if (shown.is_hidden != 0) hud.conditions.emplace_back("Hidden", colours::success);
  for (const ActiveEffect& active : state.vitals[player].effects) {
    if (active.effect != no_index)
      hud.conditions.emplace_back(with_capital(definitions.rules.effects[active.effect].id),
                                  definitions.rules.effects[active.effect].colour);
  }
  if (state.step - state.game.notice_began < notice_lasts)
    hud.notice = definitions.texts[state.game.notice].text;
  if (const Heard* hurt = last_heard(definitions, state.perceptions[player], hurt_stimulus))
    hud.wound = std::max(0.0F, 1 - static_cast<float>(state.step - hurt->when) / wound_fades);
  add_keys(hud, level);
  if (state.game.result == GameResult::playing) {
    add_prompt(hud, level, world, player);
    return hud;
  }
  hud.result = state.game.result == GameResult::won ? "You win" : "You lose";
  hud.result_colour = state.game.result == GameResult::won ? colours::success : colours::error;
  hud.verdict = definitions.texts[state.game.verdict].text;
  return hud;
}

}  // namespace skulk
