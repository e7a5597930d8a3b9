#include "runtime/systems/animation/animate.h"

#include <fmt/format.h>

#include "core/schema/property.h"
#include "runtime/systems/animation/aim.h"
#include "runtime/systems/animation/attachments.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/evaluate.h"
#include "runtime/systems/behaviour/think.h"
#include "runtime/systems/movement/steering.h"
#include "runtime/systems/pose/foot_lock.h"

namespace skulk {

namespace {

/// In the character's own metres, so that a small one takes quicker steps.
Vec3 to_character(const AgentContext& context, const Body& body, Vec3 offset) {
  if (offset == Vec3(0)) return offset;
  const Vec3 ahead = direction_of(body.yaw);
  return Vec3(offset.x * ahead.z - offset.z * ahead.x, offset.y, glm::dot(offset, ahead)) /
         context.archetype.animation_binding.scale;
}

float measure(const AgentContext& context, const Body& body, const ParameterDef& parameter, Index input,
              Vec3 velocity, const Puppet* puppet) {
  switch (parameter.source) {
    case ParameterSource::speed: return glm::length(on_ground(velocity));
    case ParameterSource::forward: return velocity.z;
    case ParameterSource::sideways: return -velocity.x;
    case ParameterSource::turn:
      return puppet != nullptr ? -puppet->turn_rate
                               : wrap_degrees(context.animation_state()->last_yaw - body.yaw) / step_seconds;
    case ParameterSource::airborne:
      return (body.link != no_index ? context.navigation.mesh().links()[body.link].kind != LinkKind::lift
                                    : body.stance == Stance::airborne)
                 ? 1
                 : 0;
    case ParameterSource::crouched: return body.is_crouched;
    case ParameterSource::state:
      return input != no_index && context.statuses[input] == Status::running ? 1 : 0;
    case ParameterSource::aim_yaw: return aim_of(context).x;
    case ParameterSource::aim_pitch: return aim_of(context).y;
    case ParameterSource::key: break;
  }
  const bool is_number = input != no_index && context.keys[input].kind == ValueKind::number &&
                         !std::isnan(context.keys[input].number());
  return is_number
             ? static_cast<float>(std::clamp(context.keys[input].number(), -max_magnitude, max_magnitude))
             : parameter.initial;
}

/// Tells the world, the brain and the director.
class Announcer final : public AnimationListener {
 public:
  explicit Announcer(const AgentContext& context) : context_(context) {}

  void on_notify(Index motion, Index notify) override {
    context_.emit(EventKind::notify, motion, notify);
    announce(motion, notify_event, context_.animation()->motions[motion].notifies[notify]);
  }
  void on_end(Index motion) override {
    announce(motion, played_event, context_.animation()->motions[motion].id);
  }

 private:
  void announce(Index motion, std::string_view kind, std::string_view name) const {
    // A node may be waiting for it.
    if (const Animator* animator = context_.animator_in_use();
        animator != nullptr &&
        animator->layers[context_.animation()->motions[motion].layer].shows_action != 0)
      context_.mind.woken = 1;
    const auto tell = [&](const AgentContext& hearer) {
      if (hearer.brain.chart.hears_animation == 0) return;
      fmt::memory_buffer event;
      fmt::format_to(std::back_inserter(event), "{}.{}", kind, name);
      // Sent, and not taken up at once, since a transition could change what is being advanced.
      if (const Index text = hearer.loaded_level.event_named({event.data(), event.size()});
          text != empty_text)
        send_event(hearer, text);
    };
    tell(context_);
    if (context_.archetype.animation_binding.director != no_index) tell(context_.as_director());
  }

  const AgentContext& context_;
};

/// False if it had no cause to run.
bool run_director(const AgentContext& context, bool is_due) {
  if (context.archetype.animation_binding.director == no_index ||
      (!is_due && context.now < context.mind.next_event))
    return is_due;
  const AgentContext director = context.as_director();
  if (!is_due && !has_event_due(director)) return false;
  for (Index parameter = 0; parameter < context.animation()->parameters.size(); ++parameter)
    director.keys[parameter] = Value::of_number(context.animation_state()->parameters[parameter]);
  const std::uint8_t woken = context.mind.woken;
  think(director, milliseconds_in(context.now));
  context.mind.woken = woken;
  return true;
}

/// For each layer, the motion that the active states ask for.
std::array<Index, max_layers> wanted_motions(const AgentContext& context) {
  const AnimationDef& animation = *context.animation();
  std::array<Index, max_layers> wanted{};
  wanted.fill(no_index);
  std::ranges::transform(animation.layers, wanted.begin(), &LayerDef::usual);
  for (const auto& [part, motion] : context.archetype.animation_binding.plays) {
    if (context.statuses[part] == Status::running) wanted[animation.motions[motion].layer] = motion;
  }
  return wanted;
}

bool is_content(const AgentContext& context, const CompactAnimationState& animation_state) {
  const std::array<Index, max_layers> wanted = wanted_motions(context);
  return wanted[0] == animation_state.motion &&
         std::all_of(wanted.begin() + 1, wanted.end(), [](Index motion) { return motion == no_index; });
}

}  // namespace

void direct_and_advance(const AgentContext& context, bool runs_director) {
  const AnimationDef& animation = *context.animation();
  CompactAnimationState& animation_state = *context.animation_state();
  const bool was_directed = run_director(context, runs_director);
  Announcer announcer(context);
  if (context.animator_in_use() == nullptr && animation_state.has_begun != 0 &&
      (!was_directed || is_content(context, animation_state)))
    return animation_state.advance(animation, was_directed, announcer);

  Animator& animator = *context.animator();
  const std::array<Index, max_layers> wanted = wanted_motions(context);
  for (Index index = 0; index < animation.layers.size(); ++index) {
    LayerState& layer = animator.layers[index];
    if (std::exchange(layer.resting, wanted[index]) != wanted[index] && layer.action == no_index)
      layer.next_fade = animator.state_fade;
  }
  animator.state_fade = usual_fade;
  animator.parameters = animation_state.parameters;
  animator.advance(animation, step_seconds, &announcer);
}

void animate(const AgentContext& context, const Body& body, bool has_thought) {
  const AnimationDef& animation = *context.animation();
  CompactAnimationState& animation_state = *context.animation_state();
  const Puppet* puppet = context.world().puppets.empty() ? nullptr : puppet_of(context.world(), context.self);
  const Vec3 velocity = puppet != nullptr
                            ? to_character(context, body, puppet->velocity)
                            : to_character(context, body, body.position - animation_state.last_position) *
                                  static_cast<float>(steps_per_second);
  bool has_switched = false;
  for (Index index = 0; index < animation.parameters.size(); ++index) {
    const ParameterDef& parameter = animation.parameters[index];
    float& value = animation_state.parameters[index];
    const float target = measure(context, body, parameter, context.archetype.animation_binding.inputs[index],
                                 velocity, puppet);
    has_switched = has_switched || (parameter.source == ParameterSource::airborne && value != target);
    constexpr float arrived = 1e-4F;
    value = std::abs(target - value) < arrived ? target : glm::mix(value, target, parameter.easing);
  }
  const bool may_lock = may_lock_feet(context.loaded_level, context.world(), context.self, body);
  const Travel moved =
      may_lock ? animation_state.travel_to(body.position, body.yaw, context.archetype.animation_binding.scale)
               : Travel();
  animation_state.last_position = body.position;
  animation_state.last_yaw = body.yaw;

  if (Animator* animator = context.animator_in_use()) {
    std::optional<Vec3> target;
    if (const Gaze& gaze = animator->gaze; gaze.owner != no_index)
      target = to_character(
          context, body, (gaze.agent == no_index ? gaze.point : context.eyes_of(gaze.agent)) - body.position);
    animator->turn_gaze(animation.look, target, step_seconds);
  }
  direct_and_advance(context, has_thought || has_switched);

  if (const Animator* animator = context.animator_in_use();
      moved.offset != Vec2(0) || moved.yaw != 0 || (animator != nullptr && !animator->stepping.is_at_rest()))
    step_feet(animation, *context.animator(), moved, {on_ground(velocity) * step_seconds, moved.yaw},
              may_lock);
}

void settle_animator(const AgentContext& context) {
  const Animator* animator = context.animator_in_use();
  if (animator == nullptr) return;
  const bool is_lent = context.animation_state()->animator != no_index;
  const bool is_needed = !context.animation_state()->fold(*context.animation(), *animator);
  if (is_needed != is_lent) context.worker.animator_changes.push_back({context.self, *animator});
  context.worker.spare_animator.agent = no_index;
}

void add_root_motion(const AgentContext& context, Body& body) {
  if (context.animator_in_use() == nullptr) return;
  const Travel& travel = context.animator_in_use()->travel;
  if (context.locomotion.is_walking() || body.link != no_index || context.motor() != nullptr ||
      (travel.offset == Vec2(0) && travel.yaw == 0))
    return;
  const Travel moved = Travel{on_ground(body.position), body.yaw}.then(
      {travel.offset * context.archetype.animation_binding.scale, travel.yaw});
  const NavPoint reached = move_towards(context, body, {moved.offset.x, body.position.y, moved.offset.y});
  context.locomotion.spot = body.position = reached.position;
  body.polygon = reached.polygon;
  body.yaw = wrap_degrees(moved.yaw);
}

}  // namespace skulk
