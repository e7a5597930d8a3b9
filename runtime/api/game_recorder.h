#pragma once

#include "core/storage/compression.h"
#include "runtime/pack/game_recording.h"

namespace skulk::api {

/// Gathers a GameRecording while a game runs.
class GameRecorder {
 public:
  /// `game` must outlive the recorder.
  GameRecorder(Host& game, State start);

  void before_step(const State& state);
  void after_step(const State& state);

  /// All that has been recorded up to `state`. Recording goes on.
  [[nodiscard]] GameRecording up_to(const State& state, PackedLevel level, std::uint64_t seed);

  HostRecorder host;

 private:
  /// Goes on with the keyframe that is being compressed, if there is one.
  void compress_keyframe(std::size_t more_bytes);

  State start_;
  // Kept, since fresh memory of this size takes longer to get than to fill.
  std::string checked_;
  std::string keyframe_;
  Step keyframe_step_ = 0;
  GradualCompression compression_;
  std::vector<GameRecording::Check> checks_;
  std::vector<GameRecording::Keyframe> keyframes_;
  Step keyframe_interval_ = 10 * steps_per_second;
};

}  // namespace skulk::api
