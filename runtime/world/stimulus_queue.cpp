#include "runtime/world/stimulus_queue.h"

#include <numbers>

namespace skulk {
namespace {

/// Most of a smaller audience hears a noise straight, with no search at all.
constexpr std::size_t smallest_flooded_audience = 24;
/// The steps that a loud noise's flood gets, before the first listeners' turn.
constexpr Step flood_lead = 3;
/// Loud stimuli whose listeners take turns. Each costs about as much as a calm step.
constexpr std::size_t most_under_way = 3;
constexpr Step longest_wait = steps_per_second;
constexpr Operations delivery = 3;
constexpr Operations flooded_delivery = delivery + 2 * operations_for_a_ray;

bool is_noise(const Stimulus& stimulus) {
  return stimulus.propagation == Propagation::sound || stimulus.propagation == Propagation::footstep;
}

}  // namespace

float StimulusQueue::reach_of(const Stimulus& noise) const {
  return noise.range * worker_->spatial_index.keenest_hearing();
}

Operations StimulusQueue::cost_of(const Stimulus& stimulus, std::size_t earshots) const {
  constexpr Operations own_search = 20;
  if (!is_noise(stimulus)) return 1 + earshots * delivery;
  if (earshots < smallest_flooded_audience) return 1 + earshots * own_search;
  const NavMesh& mesh = worker_->navigation[0].mesh();
  const float share_in_reach = std::numbers::pi_v<float> * squared(reach_of(stimulus)) /
                               static_cast<float>(std::max(mesh.area(), 1.0));
  const float passages = std::min(share_in_reach, 1.0F) * static_cast<float>(mesh.passages());
  return earshots * flooded_delivery + static_cast<Operations>(passages);
}

std::span<Earshot> StimulusQueue::list(const Stimulus& stimulus, bool by_turns) {
  const std::size_t first = earshots_.size();
  list_earshots(*definitions_, *state_, worker_->spatial_index, stimulus, size_of(due_), by_turns, earshots_);
  due_.push_back(stimulus);
  return std::span(earshots_).subspan(first);
}

Flood* StimulusQueue::flood_of(const Stimulus& noise, Index navmesh, float& gap) {
  const NavQuery& navigation = worker_->navigation[navmesh];
  const auto source = navigation.locate(noise.position);
  if (!source) return nullptr;
  gap = ground_distance(noise.position, source->position);
  return &floods_.to(navigation.mesh(), *source,
                     {.traffic = worker_->spatial_index.traffic_for_sound(navmesh)});
}

void StimulusQueue::flood(const Stimulus& noise, std::span<Earshot> earshots) {
  const auto archetype_of = [&](const Earshot& earshot) -> const ArchetypeDef& {
    return definitions_->archetypes[state_->identities[earshot.agent].archetype];
  };
  for (Index navmesh = 0; navmesh < worker_->navigation.size(); ++navmesh) {
    const auto is_on_it = [&](const Earshot& earshot) {
      return archetype_of(earshot).navmesh == navmesh && state_->bodies[earshot.agent].polygon != 0;
    };
    float gap = 0;
    Flood* flood = std::ranges::any_of(earshots, is_on_it) ? flood_of(noise, navmesh, gap) : nullptr;
    for (Earshot& earshot : flood == nullptr ? std::span<Earshot>() : earshots) {
      if (!is_on_it(earshot)) continue;
      const NavPoint place{state_->bodies[earshot.agent].polygon, state_->bodies[earshot.agent].position};
      const float loudness =
          noise.range * definitions_->senses[archetype_of(earshot).traits.senses].hearing - gap;
      earshot.is_flooded = true;
      earshot.arrives =
          flood->reach(place, loudness) == Flood::Reach::reached && flood->way_for(place).cost <= loudness;
      // Behind an obstacle, it works out for itself what gets through or round.
      if (earshot.arrives && !state_->obstacles.items.empty() &&
          flood->may_be_obstructed(state_->obstacles, place, noise.position))
        earshot.arrives = earshot.is_flooded = false;
    }
  }
}

bool StimulusQueue::take(LateStimulus& late, bool is_overdue) {
  const Stimulus& stimulus = late.stimulus;
  const bool has_room = under_way_ < most_under_way;
  if (!is_overdue && (spent_ >= budget_ || (late.is_loud != 0 && !has_room))) return false;
  const std::span<Earshot> earshots = list(stimulus, false);
  const Operations cost = cost_of(stimulus, earshots.size());
  if (cost > budget_ && (has_room || !is_overdue)) {
    earshots_.resize(earshots_.size() - earshots.size());
    late.is_loud = 1;
    spent_ += earshots.size() / 8;
    if (!has_room) return false;
    ++under_way_;
    late.first_turn = state_->step + (is_noise(stimulus) ? flood_lead : 0);
    return take_turn(late);
  }
  spent_ += cost;
  if (is_noise(stimulus) && earshots.size() >= smallest_flooded_audience) flood(stimulus, earshots);
  return true;
}

bool StimulusQueue::take_turn(const LateStimulus& late) {
  const Stimulus& stimulus = late.stimulus;
  if (state_->step >= late.first_turn) {
    const std::span<Earshot> earshots = list(stimulus, true);
    spent_ += earshots.size() * delivery;
    if (is_noise(stimulus)) flood(stimulus, earshots);
    return state_->step + 1 - late.first_turn >= think_interval;
  }
  // This only fills the cache, and changes no result.
  const float share =
      static_cast<float>(flood_lead + 1 - std::min(late.first_turn - state_->step, flood_lead)) /
      (flood_lead + 1);
  for (Index navmesh = 0; navmesh < worker_->navigation.size(); ++navmesh) {
    float gap = 0;
    if (Flood* flood = flood_of(stimulus, navmesh, gap))
      flood->spread(reach_of(stimulus) * std::sqrt(share),
                    static_cast<Index>(share * static_cast<float>(flood->mesh().passages())));
  }
  return false;
}

std::span<Earshot> StimulusQueue::take_due(const LoadedLevel& loaded_level, State& state,
                                           const Worker& worker) {
  definitions_ = &loaded_level.definitions;
  state_ = &state;
  worker_ = &worker;
  budget_ = StepBudget(state.bodies.size()).hearing;
  spent_ = 0;
  due_.clear();
  earshots_.clear();

  std::vector<LateStimulus>& queue = state.late_stimuli;
  const auto waiting = static_cast<std::size_t>(std::ranges::count(queue, never, &LateStimulus::first_turn));
  under_way_ = queue.size() - waiting;
  // Whatever the budget, enough go in each step that the queue cannot grow for ever.
  const auto oldest = std::ranges::find(queue, never, &LateStimulus::first_turn);
  std::size_t overdue =
      waiting == 0 ? 0 : waiting / (longest_wait - std::min(state.step - oldest->due, longest_wait - 1));
  std::size_t kept = 0;
  for (LateStimulus& late : queue) {
    const bool is_overdue = late.first_turn == never && overdue > 0;
    overdue -= is_overdue ? 1 : 0;
    if (!(late.first_turn != never ? take_turn(late) : take(late, is_overdue))) queue[kept++] = late;
  }
  queue.resize(kept);

  for (const Stimulus& stimulus : state.stimuli) {
    LateStimulus fresh{stimulus, state.step};
    if (!take(fresh, stimulus.propagation == Propagation::direct)) queue.push_back(fresh);
  }
  return earshots_;
}

}  // namespace skulk
