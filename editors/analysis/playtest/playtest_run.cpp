#include "editors/analysis/playtest/playtest_run.h"

namespace skulk {

PlaytestRun::PlaytestRun(const PlayableLevel& level, std::uint64_t seed)
    : world(level.loaded_level, seed), seed_(seed) {
  if (level.playtest) referee_.emplace(*level.playtest);
}

void PlaytestRun::step(TraceSink* sink) {
  ParallelFor alone;
  step(alone, sink);
}

void PlaytestRun::step(ParallelFor& threads, TraceSink* sink) {
  if (referee_) referee_->before_step(world);
  world.step(threads, sink);
  if (referee_) referee_->after_step(world);
}

PlaytestResult PlaytestRun::result() const {
  if (!referee_) return {seed_};
  PlaytestResult result{seed_, referee_->failures()};
  for (std::size_t index = 0; index < referee_->playtest.assertions.size(); ++index) {
    if (referee_->met_at(index) != never)
      result.met[referee_->playtest.assertions[index].element] = referee_->met_at(index);
  }
  return result;
}

}  // namespace skulk
