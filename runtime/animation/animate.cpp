#include "runtime/animation/animate.h"

#include <fmt/format.h>

#include "core/schema/property.h"
#include "runtime/behaviour/chart.h"
#include "runtime/behaviour/evaluate.h"
#include "runtime/behaviour/think.h"
#include "runtime/navigation/steering.h"

namespace skulk {

namespace {

/// In the character's own metres, so that a small one takes quicker steps.
Vec3 to_character(const Turn& turn, Vec3 offset) {
  if (offset == Vec3(0)) return offset;
  const Vec3 ahead = direction_of(turn.body().yaw);
  return Vec3(offset.x * ahead.z - offset.z * ahead.x, offset.y, glm::dot(offset, ahead)) /
         turn.archetype.casting.scale;
}

float measure(const Turn& turn, const ParameterDef& parameter, Index input, Vec3 velocity) {
  switch (parameter.source) {
    case ParameterSource::speed: return glm::length(on_ground(velocity));
    case ParameterSource::forward: return velocity.z;
    case ParameterSource::sideways: return -velocity.x;
    case ParameterSource::turn:
      return wrap_degrees(turn.cadence()->last_yaw - turn.body().yaw) / step_seconds;
    case ParameterSource::airborne:
      return turn.body().link != no_index || turn.body().stance == Stance::airborne ? 1 : 0;
    case ParameterSource::crouched: return turn.body().is_crouched;
    case ParameterSource::state: return input != no_index && turn.statuses[input] == Status::running ? 1 : 0;
    case ParameterSource::key: break;
  }
  const bool is_number = input != no_index && turn.keys[input].kind == ValueKind::number &&
                         !std::isnan(turn.keys[input].number());
  return is_number ? static_cast<float>(std::clamp(turn.keys[input].number(), -max_magnitude, max_magnitude))
                   : parameter.initial;
}

/// Tells the world, the brain and the director.
class Announcer final : public AnimationListener {
 public:
  explicit Announcer(const Turn& turn) : turn_(turn) {}

  void on_notify(Index motion, Index notify) override {
    turn_.emit(EventKind::notify, motion, notify);
    announce(motion, notify_event, turn_.animation()->motions[motion].notifies[notify]);
  }
  void on_end(Index motion) override {
    announce(motion, played_event, turn_.animation()->motions[motion].id);
  }

 private:
  void announce(Index motion, std::string_view kind, std::string_view name) const {
    // A node may be waiting for it.
    if (const Animator* animator = turn_.animator_in_use();
        animator != nullptr && animator->layers[turn_.animation()->motions[motion].layer].shows_action != 0)
      turn_.mind.woken = 1;
    const auto tell = [&](const Turn& hearer) {
      if (hearer.brain.chart.hears_animation == 0) return;
      fmt::memory_buffer event;
      fmt::format_to(std::back_inserter(event), "{}.{}", kind, name);
      // Sent, and not taken up at once, since a transition could change what is being advanced.
      if (const Index text = hearer.stage.event_named({event.data(), event.size()}); text != empty_text)
        send_event(hearer, text);
    };
    tell(turn_);
    if (turn_.archetype.casting.director != no_index) tell(turn_.as_director());
  }

  const Turn& turn_;
};

/// False if it had no cause to run.
bool run_director(const Turn& turn, bool is_due) {
  if (turn.archetype.casting.director == no_index || (!is_due && turn.now < turn.mind.next_event))
    return is_due;
  const Turn director = turn.as_director();
  if (!is_due && !has_event_due(director)) return false;
  for (Index parameter = 0; parameter < turn.animation()->parameters.size(); ++parameter)
    director.keys[parameter] = Value::of_number(turn.cadence()->parameters[parameter]);
  const std::uint8_t woken = turn.mind.woken;
  think(director, milliseconds_in(turn.now));
  turn.mind.woken = woken;
  return true;
}

/// For each layer, the motion that the active states ask for.
std::array<Index, max_layers> wanted_motions(const Turn& turn) {
  const AnimationDef& animation = *turn.animation();
  std::array<Index, max_layers> wanted{};
  wanted.fill(no_index);
  std::ranges::transform(animation.layers, wanted.begin(), &LayerDef::usual);
  for (const auto& [part, motion] : turn.archetype.casting.plays) {
    if (turn.statuses[part] == Status::running) wanted[animation.motions[motion].layer] = motion;
  }
  return wanted;
}

bool is_content(const Turn& turn, const Cadence& cadence) {
  const std::array<Index, max_layers> wanted = wanted_motions(turn);
  return wanted[0] == cadence.motion &&
         std::all_of(wanted.begin() + 1, wanted.end(), [](Index motion) { return motion == no_index; });
}

}  // namespace

void direct_and_advance(const Turn& turn, bool runs_director) {
  const AnimationDef& animation = *turn.animation();
  Cadence& cadence = *turn.cadence();
  const bool was_directed = run_director(turn, runs_director);
  Announcer announcer(turn);
  if (turn.animator_in_use() == nullptr && cadence.has_begun != 0 &&
      (!was_directed || is_content(turn, cadence)))
    return cadence.advance(animation, was_directed, announcer);

  Animator& animator = *turn.animator();
  const std::array<Index, max_layers> wanted = wanted_motions(turn);
  for (Index index = 0; index < animation.layers.size(); ++index) {
    LayerState& layer = animator.layers[index];
    if (std::exchange(layer.resting, wanted[index]) != wanted[index] && layer.action == no_index)
      layer.next_fade = animator.state_fade;
  }
  animator.state_fade = usual_fade;
  animator.parameters = cadence.parameters;
  animator.advance(animation, step_seconds, &announcer);
}

void animate(const Turn& turn, bool has_thought) {
  const AnimationDef& animation = *turn.animation();
  Cadence& cadence = *turn.cadence();
  const Body& body = turn.body();
  const Vec3 velocity =
      to_character(turn, body.position - cadence.last_position) * static_cast<float>(steps_per_second);
  bool has_switched = false;
  for (Index index = 0; index < animation.parameters.size(); ++index) {
    const ParameterDef& parameter = animation.parameters[index];
    float& value = cadence.parameters[index];
    const float target = measure(turn, parameter, turn.archetype.casting.inputs[index], velocity);
    has_switched = has_switched || (parameter.source == ParameterSource::airborne && value != target);
    constexpr float arrived = 1e-4F;
    value = std::abs(target - value) < arrived ? target : glm::mix(value, target, parameter.easing);
  }
  cadence.last_position = body.position;
  cadence.last_yaw = body.yaw;

  if (Animator* animator = turn.animator_in_use()) {
    std::optional<Vec3> target;
    if (const Gaze& gaze = animator->gaze; gaze.owner != no_index)
      target = to_character(turn,
                            (gaze.agent == no_index ? gaze.point : turn.eyes_of(gaze.agent)) - body.position);
    animator->turn_gaze(animation.look, target, step_seconds);
  }
  direct_and_advance(turn, has_thought || has_switched);
}

void settle_animator(const Turn& turn) {
  const Animator* animator = turn.animator_in_use();
  if (animator == nullptr) return;
  const bool is_lent = turn.cadence()->animator != no_index;
  const bool is_needed = !turn.cadence()->fold(*turn.animation(), *animator);
  if (is_needed != is_lent) turn.worker.animator_changes.push_back({turn.self, *animator});
  turn.worker.spare_animator.agent = no_index;
}

Body add_root_motion(const Turn& turn, Body body) {
  if (turn.animator_in_use() == nullptr) return body;
  const Travel& travel = turn.animator_in_use()->travel;
  if (turn.mover.is_walking() || body.link != no_index || turn.motor() != nullptr ||
      (travel.offset == Vec2(0) && travel.yaw == 0))
    return body;
  const Travel moved = Travel{on_ground(body.position), body.yaw}.then(
      {travel.offset * turn.archetype.casting.scale, travel.yaw});
  const NavPoint reached = move_towards(turn, body, {moved.offset.x, body.position.y, moved.offset.y});
  turn.mover.spot = body.position = reached.position;
  body.polygon = reached.polygon;
  body.yaw = wrap_degrees(moved.yaw);
  return body;
}

}  // namespace skulk
