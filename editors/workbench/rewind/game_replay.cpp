#include "editors/workbench/rewind/game_replay.h"

#include "editors/workbench/play/play_session.h"
#include "runtime/pack/vetting.h"

namespace skulk {

Result<Recording> replay_game(GameRecording game, const NodeLibrary& library, Progress* progress) {
  if (game.checks.empty()) return tl::unexpected(game_recording_format.refusal("it has no end"));
  if (const Result<> sound = vet(game.level.definitions, library); !sound)
    return tl::unexpected(game_recording_format.refusal("its level " + sound.error()));
  const auto stage = Stage::create(std::move(game.level.definitions), library);
  if (!stage) return tl::unexpected(stage.error());
  const Step start = game.start.step;
  const Step end = game.checks.back().step;
  Afterglow afterglow;
  afterglow.fit(game.start);
  Stretch stretch{std::make_shared<const PlayableLevel>(PlayableLevel{*stage}),
                  start,
                  {Snapshot::of(game.start, afterglow, {})},
                  {},
                  std::make_shared<const HostLog>(std::move(game.log)),
                  end};
  PlaySession session(Recording{game.seed, {std::move(stretch)}, start});
  if (progress != nullptr) progress->total = end - start;
  for (const auto& [step, hash] : game.checks) {
    while (session.now() < step) session.step();
    session.take_events();
    if (session.world().hash() != hash)
      return failure(
          "by {:.2f} s it goes differently here than in the game; open it with the Skulk whose library the "
          "game links",
          seconds_in(step));
    if (progress == nullptr) continue;
    progress->done = step - start;
    if (progress->cancelled) return failure("it was cancelled");
  }
  return session.whole_recording();
}

}  // namespace skulk
