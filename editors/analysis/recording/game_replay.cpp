#include "editors/analysis/recording/game_replay.h"

#include "core/storage/compression.h"
#include "editors/analysis/recording/play_session.h"
#include "runtime/pack/build_id.h"
#include "runtime/pack/validate.h"
#include "runtime/world/load_level.h"

namespace skulk {

namespace {

Result<State> state_in(const GameRecording::Keyframe& keyframe, std::string_view schema,
                       const LoadedLevel& loaded_level, const MemoryUpgrade& upgrade) {
  Result<State> state =
      decompress(keyframe.state, Snapshot::most_bytes).and_then([&](const std::string& plain) {
        return decode<State>(plain, schema);
      });
  if (!state) return state;
  if (state->step != keyframe.step) return failure("a keyframe is out of place");
  return upgrade_and_validate(*state, loaded_level, upgrade, KnownGround::of(loaded_level)).map([&] {
    return std::move(*state);
  });
}

/// There is a check for each second, so a short file cannot claim a run of years.
bool has_sound_times(const GameRecording& game) {
  Step last = game.start.step;
  for (const GameRecording::Check& check : game.checks) {
    if (check.step < last || check.step - last > steps_per_second) return false;
    last = check.step;
  }
  return !game.checks.empty() && last <= max_steps && game.log.is_sound();
}

}  // namespace

Result<Recording> replay_game(GameRecording game, const NodeLibrary& library, Progress* progress) {
  const auto refuse = [](const std::string& why) {
    return tl::unexpected(game_recording_format.refusal(why));
  };
  const auto upgrade = upgrade_and_validate(game.level.definitions, library);
  if (!upgrade) return refuse("its level " + upgrade.error());
  const auto loaded_level = load_level(std::move(game.level.definitions), library);
  if (!loaded_level) return tl::unexpected(loaded_level.error());
  if (const Result<> sound =
          upgrade_and_validate(game.start, **loaded_level, *upgrade, KnownGround::of(**loaded_level));
      !sound)
    return refuse(sound.error());
  if (!has_sound_times(game)) return refuse("its steps are not in order");

  const Step start = game.start.step;
  const Step end = game.checks.back().step;
  const bool is_own = game.build == build_id();
  if (is_own) game.keyframes.clear();
  // The last keyframe has had these already.
  if (!game.keyframes.empty())
    std::erase_if(game.log.calls, [&](const WorldCommand& call) { return call.step == end; });

  Snapshot first = Snapshot::of(game.start, DebugHistory().guessed_for(game.start), {});
  first.fidelity = is_own ? Fidelity::exact : Fidelity::stored;
  Segment segment{std::make_shared<const PlayableLevel>(PlayableLevel{*loaded_level}),
                  start,
                  {std::move(first)},
                  {},
                  std::make_shared<const HostLog>(std::move(game.log)),
                  end};
  PlaySession session(Recording{game.seed, {std::move(segment)}, start});
  if (progress != nullptr) progress->total = end - start;
  auto keyframe = game.keyframes.begin();
  for (const auto& [step, hash] : game.checks) {
    while (session.now() < step) {
      if (keyframe == game.keyframes.end() || keyframe->step != session.now() + 1) {
        session.step();
      } else if (const auto state = state_in(*keyframe++, game.state_schema, **loaded_level, *upgrade)) {
        session.step_onto(*state);
      } else {
        return refuse(state.error());
      }
    }
    session.take_events();
    if (is_own && session.world().hash() != hash)
      return refuse(fmt::format("by {:.2f} s it goes differently here than in the game", seconds_in(step)));
    if (progress == nullptr) continue;
    progress->done = step - start;
    if (progress->cancelled) return failure("it was cancelled");
  }

  Recording recording = session.whole_recording();
  for (Snapshot& snapshot : recording.segments.front().snapshots) {
    if (!is_own && snapshot.fidelity == Fidelity::exact) snapshot.fidelity = Fidelity::approximate;
  }
  return recording;
}

}  // namespace skulk
