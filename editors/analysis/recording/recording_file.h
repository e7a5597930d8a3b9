#pragma once

#include "editors/analysis/recording/recording.h"

namespace skulk {

struct Progress;
struct StoredRecording;

inline constexpr std::string_view recording_extension = ".recording";
inline constexpr std::uintmax_t max_recording_bytes = 2048 * mebibyte;

/// A recording as stored in a file: enough to replay the run, but not to draw it.
class RecordingFile {
 public:
  /// `level` is the path of the level's file.
  static Result<> write(const Path& file, const Recording& recording, const Project& project,
                        const std::string& level);
  /// Reads a recording from any build, and refuses a damaged one. A game's recording is replayed in full,
  /// which takes a while.
  static Result<RecordingFile> read(const Path& file, Progress* progress = nullptr);

  [[nodiscard]] const std::string& level() const;
  /// Links the recording to those of its elements that the project still has. The models must have been
  /// loaded.
  [[nodiscard]] Result<Recording> open_in(const Project& project, const NodeLibrary& library,
                                          ModelLibrary& models) const;

 private:
  std::shared_ptr<const StoredRecording> contents_;
};

}  // namespace skulk
