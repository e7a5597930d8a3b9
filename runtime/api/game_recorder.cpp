#include "runtime/api/game_recorder.h"

#include "core/storage/compression.h"
#include "runtime/pack/build_id.h"

namespace skulk::api {

namespace {

/// Beyond this, every second keyframe is let go, and they come half as often.
constexpr std::size_t most_keyframe_bytes = 32 * mebibyte;

GameRecording::Keyframe keyframe_of(const State& state) {
  std::string plain;
  plain.reserve(bytes_in(state));
  archive::write(plain, state);
  return {state.step, compress(plain, Compression::fastest)};
}

}  // namespace

void GameRecorder::before_step(const State& state) {
  if (state.step % steps_per_second == 0) checks_.push_back({state.step, hash_of(state)});
}

void GameRecorder::after_step(const State& state) {
  if (state.step % keyframe_interval_ != 0) return;
  keyframes_.push_back(keyframe_of(state));
  std::size_t bytes = 0;
  for (const GameRecording::Keyframe& keyframe : keyframes_) bytes += keyframe.state.size();
  if (bytes <= most_keyframe_bytes || keyframe_interval_ > max_steps / 2) return;
  keyframe_interval_ *= 2;
  std::erase_if(keyframes_, [&](const auto& keyframe) { return keyframe.step % keyframe_interval_ != 0; });
}

GameRecording GameRecorder::up_to(const State& state, PackedLevel level, std::uint64_t seed) {
  GameRecording recording{std::move(level), seed,
                          start_,           host.log(),
                          checks_,          std::string(build_id()),
                          keyframes_,       std::string(schema_of<State>())};
  recording.checks.push_back({state.step, hash_of(state)});
  std::erase_if(recording.keyframes, [&](const auto& keyframe) { return keyframe.step == state.step; });
  if (state.step > start_.step) recording.keyframes.push_back(keyframe_of(state));
  return recording;
}

}  // namespace skulk::api
