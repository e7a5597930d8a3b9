#include "editors/model/level/game_view.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/level_types.h"
#include "editors/analysis/playtest/event_text.h"
#include "editors/analysis/recording/play_session.h"
#include "editors/model/level/figures.h"
#include "editors/model/level/hud.h"
#include "editors/model/level/overlay_canvas.h"
#include "editors/model/level/pointer.h"
#include "runtime/systems/camera/camera_director.h"
#include "runtime/systems/gameplay/props.h"
#include "runtime/systems/level/mechanic.h"
#include "runtime/systems/senses/hearing.h"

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

/// Dashes' streaks, and for the player the leashes, which the editor shows as markup.
void draw_dashes_and_leashes(Overlay& overlay, const LevelSession& level) {
  constexpr Colour hemp{0xd9c08a};
  const State& state = level.play->world().state();
  for (const Figure& figure : overlay.figures) {
    if (figure.agent == no_index) continue;
    const Vec3 middle = figure.position + up * (figure.height / 2);
    if (const Index leash = state.identities[figure.agent].duty.leash; leash != no_index && level.is_in_game)
      overlay.ribbons.push_back({{figure.position, state.leashes[leash].anchor}, hemp, 0.07F});
    const Motor* motor = motor_of(state, figure.agent);
    if (motor != nullptr && motor->dash_left > 0)
      overlay.strokes.push_back(
          {{middle - motor->drift * 0.03F, middle - motor->drift * 0.12F}, figure.colour, 10, 0.4F});
  }
}

/// They have no shape of their own, so the player gets a glint on each that is in sight.
void draw_usables(Overlay& overlay, const LevelSession& level, float ceiling) {
  constexpr float reach = 25;
  const World& world = level.play->world();
  const Vec3 player = world.state().bodies[world.loaded_level().lookup->player].position;
  for (Index prop = 0; prop < world.definitions().props.size(); ++prop) {
    const PropDef& def = world.definitions().props[prop];
    if (def.kind != PropKind::usable || def.use.prompt.empty()) continue;
    const Vec3 place = position_of_prop(world.definitions(), world.state(), prop);
    if (place.y > ceiling || glm::distance(place, player) > reach) continue;
    const Colour colour =
        world.state().props[prop].is_locked != 0 ? Colour{0x8d99ae} : usable_type.facts.colour;
    overlay.ribbons.push_back({ground_circle(place, 0.35F), colour, 0.08F, 0.9F});
    if (!is_hidden(level, place + up * 0.8F, ceiling))
      overlay.dots.push_back(
          {.position = place + up * 0.8F, .colour = colour, .radius = 16, .is_glow = true});
  }
}

void draw_obstacles(Overlay& overlay, const State& state, float ceiling) {
  static const auto cube = std::make_shared<const Geometry>(Geometry::of(unit_cube()));
  Overlay::Throng boxes{cube, Colour{0xc9853f}};
  for (const Obstacle& obstacle : state.obstacles.items) {
    const UprightBox& box = obstacle.box;
    if (box.position.y > ceiling) continue;
    boxes.places.push_back(box.frame());
    boxes.bounds.add(Bounds{box.position, box.position + up * box.size.y}.grown(Vec3(box.radius())));
  }
  if (!boxes.places.empty()) overlay.throngs.push_back(std::move(boxes));
}

void draw_vitals(Overlay& overlay, const World& world, Index agent) {
  const Rules& rules = world.definitions().rules;
  const ArchetypeDef& archetype = world.definitions().archetypes[world.state().identities[agent].archetype];
  const Vitals& vitals = world.state().vitals[agent];
  const Vec3 feet = world.state().bodies[agent].position;
  for (Index index = 0;
       index < rules.attributes.size() && world.state().identities[agent].role != Role::player; ++index) {
    if (rules.attributes[index].is_vital != 0 && vitals.attributes[index] < archetype.traits.most[index])
      overlay.gauges.push_back(
          {feet + up * (archetype.height + 0.05F),
           share_of(rules.attributes[index], vitals.attributes[index], archetype.traits.most[index]),
           rules.attributes[index].colour});
  }
  if (archetype.traits.aura != no_index)
    overlay.ribbons.push_back({ground_circle(feet, archetype.traits.aura_radius),
                               rules.effects[archetype.traits.aura].colour, 0.1F, 0.5F});
  float radius = archetype.radius;
  for (const ActiveEffect& active : effects_on(world.state(), agent)) {
    if (active.effect != no_index)
      overlay.ribbons.push_back(
          {ground_circle(feet, radius += 0.18F), rules.effects[active.effect].colour, 0.14F});
  }
}

}  // namespace

bool is_filmed_by(const World& world, CameraKind kind) {
  const CameraDef* camera = camera_in_use(world.definitions(), world.state());
  return camera != nullptr && camera->kind == kind;
}

Cutaway cutaway_of(const LevelSession& level) {
  constexpr float storey = 2.4F;
  constexpr float steep = 0.76F;  // The sine of 50°.
  if (!level.is_in_game) return {level.slice};
  const World& world = level.play->world();
  const State& state = world.state();
  const CameraDef* camera = camera_in_use(world.definitions(), state);
  if (camera == nullptr || camera->kind == CameraKind::first_person) return {};
  const Index player = world.loaded_level().lookup->player;
  const Vec3 feet = state.bodies[player].position;
  const bool is_top_down = camera->kind == CameraKind::top_down;
  Cutaway cutaway;
  const bool is_steep = is_top_down && -camera->facing.y >= steep;
  // A sequence's shots are composed as they are.
  if (state.camera.cut != no_index) {
    if (is_steep) cutaway.slice.top = cutaway.ceiling = feet.y + storey;
    return cutaway;
  }

  const ObjectFilter is_shown = [&](Handle object) {
    return level.scene.shapes().at(object).placed.bounds().min.y <= cutaway.ceiling &&
           follower_of(level.project, object) == Handle::none && !level.scene.markup().contains(object);
  };
  const auto first_hit = [&](Vec3 from, Vec3 to) {
    return from == to ? std::nullopt
                      : level.scene.cast({from, glm::normalize(to - from)}, glm::distance(from, to),
                                         LevelScene::Matter::drawn, is_shown);
  };
  const float height = world.definitions().archetypes[state.identities[player].archetype].height;
  const Vec3 chest = feet + up * (0.6F * height);
  const Vec3 eye = state.camera.shot.eye;
  // In steps, since each new height cuts every solid again.
  const float cut = snap(feet.y, 0.25F) + std::max(height + 0.3F, 2.1F);
  const auto is_covered = [&](Vec3 spot) {
    return eye.y > cut && first_hit({spot.x, eye.y, spot.z}, {spot.x, cut, spot.z});
  };
  // A metre to each side, which eaves and branches do not cover.
  const auto is_indoors = [&] {
    return std::ranges::all_of(
        std::array{Vec3(0), Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)},
        [&](Vec3 aside) { return is_covered(feet + aside); });
  };
  auto blocker = first_hit(eye, chest);
  if (is_steep && ((blocker && blocker->position.y > cut) || is_indoors())) {
    cutaway.slice.top = cutaway.ceiling = feet.y + storey;
    blocker = first_hit(eye, chest);
  }
  const bool is_roofed = blocker ? is_covered(feet) : is_top_down && is_indoors();
  const bool is_under_a_floor = blocker && blocker->position.y > cut && blocker->normal.y > 0.9F;
  if (is_roofed || is_under_a_floor) cutaway.slice = {feet.y, cut, std::min(cutaway.ceiling, cut + 0.3F)};
  const Vec3 below_the_cut =
      eye.y > cutaway.slice.cut ? glm::mix(chest, eye, (cut - chest.y) / (eye.y - chest.y)) : eye;
  if (blocker && first_hit(below_the_cut, chest)) cutaway.peephole = chest;
  return cutaway;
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
  const float ceiling = cutaway_of(level).ceiling;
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
  OverlayCanvas canvas(overlay);
  tell_mechanics(world.loaded_level(), &Mechanic::draw, world.definitions(), state, canvas);
  if (level.insights.claims && !level.is_in_game)
    tell_mechanics(world.loaded_level(), &Mechanic::draw_for_designer, world.definitions(), state, canvas);
  draw_dashes_and_leashes(overlay, level);
  draw_obstacles(overlay, state, ceiling);
  if (level.is_in_game) draw_usables(overlay, level, ceiling);
  for (Index index = 0; level.is_in_game && index < world.definitions().checkpoints.size(); ++index)
    overlay.ribbons.push_back({ground_circle(world.definitions().checkpoints[index].position, 0.7F),
                               index == state.game.checkpoint ? colours::success : colours::white, 0.12F,
                               0.7F});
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

}  // namespace skulk
