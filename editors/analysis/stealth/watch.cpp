#include "editors/analysis/stealth/watch.h"

#include "runtime/world/world.h"

namespace skulk {

namespace {

/// Runs a level without its player, and notes a frame now and then.
class PatrolObserver {
 public:
  PatrolObserver(const PlayableLevel& level, std::uint64_t seed)
      : world(level.loaded_level, seed), level_(level) {
    const Index player = level.loaded_level->lookup->player;
    if (player == no_index) return;
    tags_ = level.definitions().archetypes[world.state().identities[player].archetype].traits.tags;
    world.remove_agent(player);
  }

  void step() {
    if (world.state().step % Watch::frame_steps == 0) note_frame();
    world.step(alone_);
  }

  [[nodiscard]] bool is_guard(Index agent) const {
    const Identity& identity = world.state().identities[agent];
    const Index senses = world.definitions().archetypes[identity.archetype].traits.senses;
    return identity.is_present() && senses != no_index &&
           (world.definitions().senses[senses].notices & tags_) != 0;
  }

  World world;
  Watch watch;

 private:
  void note_frame() {
    const State& state = world.state();
    const std::shared_ptr<const State> last = watch.frames.empty() ? nullptr : watch.frames.back().scene;
    const bool is_as_before =
        last && std::ranges::equal(last->props, state.props, {}, &PropState::is_on, &PropState::is_on) &&
        last->attachments == state.attachments;
    Watch::Frame& frame = watch.frames.emplace_back();
    frame.scene = last;
    if (!is_as_before) {
      const auto scene = std::make_shared<State>();
      scene->attachments = state.attachments;
      scene->props = state.props;
      frame.scene = scene;
    }
    for (Index agent = 0; agent < state.identities.size(); ++agent) {
      if (!is_guard(agent)) continue;
      const Identity& identity = state.identities[agent];
      const ArchetypeDef& archetype = world.definitions().archetypes[identity.archetype];
      const auto [entry, is_new] = guards_.try_emplace(serial_of(state, agent), size_of(watch.guards));
      if (is_new)
        watch.guards.push_back({name_of(world.definitions(), identity), level_.sources.source_of(identity),
                                archetype.traits.senses, archetype.radius});
      frame.guards.emplace_back(entry->second, Posture::of(world.definitions(), state, agent));
    }
  }

  const PlayableLevel& level_;
  ParallelFor alone_;
  Tags tags_ = player_tag;
  std::map<Index, Index> guards_;  ///< By serial.
};

/// How long one guard takes to come back to a point, going the same way.
struct Round {
  Step began = never;
  Index point = no_index;
  Index next = no_index;
  Step steps = 0;
};

}  // namespace

Watch Watch::over(const PlayableLevel& level, std::uint64_t seed, Step steps, const Progress& progress) {
  PatrolObserver observer(level, seed);
  while (observer.world.state().step <= steps && !progress.cancelled) observer.step();
  return std::move(observer.watch);
}

Watch Watch::of_a_cycle(const PlayableLevel& level, std::uint64_t seed, const Progress& progress) {
  constexpr Step without_patrols = 20 * steps_per_second;
  PatrolObserver observer(level, seed);
  const State& state = observer.world.state();
  std::map<Index, Round> rounds;
  for (Index agent = 0; agent < state.identities.size(); ++agent) {
    const Index route = state.identities[agent].duty.route;
    if (observer.is_guard(agent) && route != no_index &&
        level.definitions().routes[route].mode != RouteMode::once &&
        level.definitions().routes[route].points.size() > 1)
      rounds[agent];
  }
  const auto is_open = [](const auto& entry) { return entry.second.steps == 0; };
  while (std::ranges::any_of(rounds, is_open) && state.step < longest_cycle && !progress.cancelled) {
    observer.step();
    for (const Event& event : state.events) {
      if (event.kind != EventKind::reach || !rounds.contains(event.agent)) continue;
      Round& round = rounds[event.agent];
      const Index next = state.patrols[event.agent].point;
      if (round.steps == 0 && round.point == event.detail && round.next == next)
        round.steps = state.step - round.began;
      if (round.began == never) round = {state.step, event.detail, next};
    }
  }
  std::erase_if(rounds, is_open);
  Step start = 0;
  Step length = rounds.empty() ? without_patrols : frame_steps;
  for (const auto& [agent, round] : rounds) {
    start = std::max(start, round.began);
    length = std::max(length, round.steps);
  }
  const Step first = (start + frame_steps - 1) / frame_steps;
  const Step count = (length + frame_steps / 2) / frame_steps;
  while (observer.watch.frames.size() < first + count && !progress.cancelled) observer.step();
  if (progress.cancelled) return {};
  Watch& watch = observer.watch;
  watch.first_step = first * frame_steps;
  watch.frames = {watch.frames.begin() + first, watch.frames.begin() + first + count};
  return std::move(watch);
}

}  // namespace skulk
