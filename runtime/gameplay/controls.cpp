#include "runtime/gameplay/controls.h"

#include "runtime/camera/filming.h"
#include "runtime/staging/sequences.h"

namespace skulk {

namespace {

Vec2 as_the_camera_sees(const Definitions& definitions, const State& state, Vec2 stick) {
  const float heading = heading_of_camera(definitions, state);
  return on_ground(direction_of(heading - 90) * stick.x + direction_of(heading) * stick.y);
}

void set_course(const Stage& stage, State& state, const Input& input) {
  Controls& controls = state.controls;
  const Vec2 way = on_ground(input.position) / std::max(1.0F, glm::length(on_ground(input.position)));
  controls.has_goal = input.kind == InputKind::walk ? 1 : 0;
  controls.stick = input.kind == InputKind::steer ? way : Vec2(0);
  controls.move =
      input.kind == InputKind::move ? way : as_the_camera_sees(stage.definitions, state, controls.stick);
  Mover& mover = state.movers[stage.survey->player];
  if (mover.user != no_index || mover.is_directed() ||
      (mover.order.kind == OrderKind::cross && input.kind != InputKind::walk))
    return;
  mover.order = {};
  mover.corridor = {};
  mover.owner = no_index;
  if (input.kind != InputKind::walk) return;
  mover.order = {
      .kind = OrderKind::walk,
      .goal = input.position,
      .within = 0.1F,
      .rate = stage.definitions.archetypes[state.identities[stage.survey->player].archetype].speed};
  mover.owner = controls_owner;
  mover.outcome = Outcome::under_way;
}

void set_button(const Stage& stage, State& state, const Input& input) {
  const std::vector<std::string>& inputs = stage.definitions.rules.inputs;
  Controls& controls = state.controls;
  const auto button = static_cast<Index>(std::ranges::find(inputs, input.name) - inputs.begin());
  if (button == inputs.size()) return;
  if (input.kind == InputKind::release) controls.held.bits &= ~(1U << button);
  if (input.kind == InputKind::release || state.game.result != GameResult::playing ||
      is_in_cinematic(stage.definitions, state))
    return;
  controls.held.bits |= 1U << button;
  controls.pressed[button] = state.step + 1;
  const Index player = stage.survey->player;
  if (const Index event = stage.event_named("press." + input.name); event != empty_text)
    state.stimuli.push_back({.message = {event, player, no_index, controls.aim},
                             .carriage = Carriage::direct,
                             .recipient = player});
}

}  // namespace

void handle_controls(const Stage& stage, State& state, const Input& input) {
  const Index player = stage.survey->player;
  if (player == no_index || (input.kind == InputKind::release && state.controls.is_taken == 0)) return;
  if (std::exchange(state.controls.is_taken, 1) == 0) set_course(stage, state, {InputKind::move});
  state.minds[player].woken = 1;
  switch (input.kind) {
    case InputKind::press:
    case InputKind::release: return set_button(stage, state, input);
    case InputKind::aim: state.controls.aim = input.position; return;
    case InputKind::look:
      state.camera.orbit = {wrap_degrees(input.position.x), std::clamp(input.position.y, 0.0F, 1.0F)};
      return follow_orbit(stage.definitions, state);
    default: set_course(stage, state, input);
  }
  if (input.kind == InputKind::leave) state.controls = {};
}

void follow_orbit(const Definitions& definitions, State& state) {
  const CameraDef* camera = camera_in_use(definitions, state);
  if (state.controls.stick != Vec2(0) && camera != nullptr && camera->kind == CameraKind::orbit)
    state.controls.move = as_the_camera_sees(definitions, state, state.controls.stick);
}

}  // namespace skulk
