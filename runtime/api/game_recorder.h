#pragma once

#include "runtime/pack/game_recording.h"

namespace skulk::api {

/// Gathers a GameRecording while a game runs.
class GameRecorder {
 public:
  /// `game` must outlive the recorder.
  GameRecorder(Host& game, State start) : host(game), start_(std::move(start)) {}

  void before_step(const State& state);
  void after_step(const State& state);

  /// All that has been recorded up to `state`. Recording goes on.
  [[nodiscard]] GameRecording up_to(const State& state, PackedLevel level, std::uint64_t seed);

  HostRecorder host;

 private:
  State start_;
  std::vector<GameRecording::Check> checks_;
  std::vector<GameRecording::Keyframe> keyframes_;
  Step keyframe_interval_ = 10 * steps_per_second;
};

}  // namespace skulk::api
