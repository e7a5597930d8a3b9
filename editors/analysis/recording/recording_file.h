#pragma once

#include "editors/analysis/recording/recording.h"

namespace skulk {

struct Progress;
struct StoredRecording;

inline constexpr std::string_view recording_extension = ".recording";
inline constexpr std::uintmax_t max_recording_bytes = 2048 * mebibyte;

/// A recording as a file holds it: with all that it takes to play it, but not to draw it.
class RecordingFile {
 public:
  /// `level` is the path of the level's file.
  static Result<> write(const Path& file, const Recording& recording, const Project& project,
                        const std::string& level);
  /// Opens one from any build, and refuses one that is damaged. A game's recording is played through, which
  /// takes a while.
  static Result<RecordingFile> read(const Path& file, Progress* progress = nullptr);

  [[nodiscard]] const std::string& level() const;
  /// Ties it to the elements of a project, as far as that still has them. Its models must have been loaded.
  [[nodiscard]] Result<Recording> open_in(const Project& project, const NodeLibrary& library,
                                          ModelLibrary& models) const;

 private:
  std::shared_ptr<const StoredRecording> contents_;
};

}  // namespace skulk
