#include "editors/model/animation/rehearsal.h"

#include <fmt/format.h>

#include "core/assets/animation_lookup.h"
#include "editors/compiler/level/animation_binding.h"
#include "runtime/data/state/animator_pool.h"
#include "runtime/systems/animation/animate.h"
#include "runtime/world/load_level.h"

namespace skulk {

Vec2 Routine::cursor_of(const MotionDef& def) const {
  return skulk::cursor_of(def, parameters);
}

float Routine::seconds(const AnimationDef& animation) const {
  const auto cycle_of = [&](Index index) {
    return cycle_seconds(animation.motions[index], cursor_of(animation.motions[index]));
  };
  if (motion == no_index) return 1;
  return next == no_index
             ? cycle_of(motion)
             : cycle_of(motion) + std::max(cycle_of(next), 2 * animation.motions[next].fade_in.seconds);
}

Frame Routine::at(const AnimationDef& animation, float time, float earlier) const {
  Frame frame{Animator::at_start(animation)};
  Animator& animator = frame.animator;
  animator.parameters = parameters;
  const auto play = [&](Index index, float seconds) {
    if (index != no_index) animator.layers[animation.motions[index].layer].resting = index;
    animator.advance(animation, seconds, nullptr);
    frame.travel = frame.travel.then(animator.travel);
  };
  const bool has_changed = next != no_index && time > change_at;
  play(motion, has_changed ? change_at : time);
  if (has_changed) {
    // A layer above must let go, for what comes next to be seen.
    if (const Index layer = animation.motions[motion].layer; layer > animation.motions[next].layer)
      animator.layers[layer].resting = no_index;
    play(next, time - change_at);
  }
  for (LayerState& layer : std::span(animator.layers).first(next == no_index ? max_layers : 0))
    layer.mix.now.clock += earlier;
  return frame;
}

std::shared_ptr<const LoadedLevel> level_for_rehearsal(Report& report, const Character& character,
                                                       const NodeLibrary& library) {
  Definitions definitions;
  definitions.actors = {{.id = "preview"}};
  definitions.animations = {character.def};
  definitions.navmeshes.emplace_back();
  CodeBuilder code(definitions);
  definitions.brains = {BrainDef()};
  std::optional<CompiledBrain> director;
  if (director_of(report.project, character.root) != Handle::none) {
    director = compile_brain(report, BrainRecipe::of_director(report.project, character.root), {}, code);
    definitions.brains.push_back(director->brain);
  }
  if (has_errors(report.diagnostics)) return nullptr;
  AnimationBinding animation_binding =
      cast(report.project, character, character.def.height, {}, director ? &director->sources : nullptr);
  animation_binding.animation = 0;
  animation_binding.director = director ? 1 : no_index;
  definitions.archetypes = {{.animation_binding = animation_binding}};
  return load_level(std::move(definitions), library).value();
}

void ChartRun::step(const std::array<float, max_parameters>& parameters) {
  world_.act(0, [&](const AgentContext& context) {
    context.animation_state()->parameters = parameters;
    direct_and_advance(context, true);
    const AgentContext director = context.as_director();
    std::vector<std::string_view> active;
    for (Index state = 0; state < director.brain.chart.states.size(); ++state) {
      const StateDef& def = director.brain.chart.states[state];
      if (def.is_leaf() && director.statuses[director.brain.first_state() + state] == Status::running)
        active.emplace_back(context.loaded_level.definitions.texts[def.id].text);
    }
    status_ = context.faulted() ? fmt::format("Stopped, because {}", describe(context.mind.fault))
                                : fmt::format("{}", fmt::join(active, " · "));
  });
  world_.skip_to(world_.state().step + 1);
  frames_.push_back({animator_of(world_.definitions(), world_.state(), 0)});
  if (frames_.size() > std::size_t{2} * steps_per_second) frames_.pop_front();
}

void ChartRun::act(Index motion) {
  world_.act(0, [&](const AgentContext& context) {
    context.animator()->start_action(*context.animation(), motion);
  });
}

}  // namespace skulk
