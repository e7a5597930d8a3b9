#pragma once

#include <QProcess>
#include <QTemporaryDir>
#include <QTimer>

#include "editors/qt/film/footage.h"

namespace skulk {

struct FilmSettings {
  Path file;  ///< Its extension says the format.
  bool is_video = false;
  QSize size{1280, 720};
  int frame_rate = 30;
  float from = 0;  ///< Seconds. It is also a picture's moment.
  float to = infinity;
};

/// Saves footage as a picture, or as a video through ffmpeg, a frame at a time from the event loop. The file
/// appears only once it is whole. Destroying the writer cancels it.
class FilmWriter {
 public:
  /// `done` is called once, from the event loop. It must not destroy the writer.
  FilmWriter(Footage& footage, FilmSettings settings, std::function<void(const Result<>&)> done);
  ~FilmWriter();

  /// From 0 to 1.
  [[nodiscard]] float progress() const {
    return static_cast<float>(frame_) / static_cast<float>(frame_count_);
  }

 private:
  [[nodiscard]] QString draft() const;
  Result<> start_ffmpeg();
  /// True once the draft is whole.
  Result<bool> go_on();
  [[nodiscard]] Result<> publish() const;

  Footage& footage_;
  FilmSettings settings_;
  std::function<void(const Result<>&)> done_;
  int frame_count_ = 1;
  int frame_ = 0;
  QTemporaryDir drafts_;  ///< Beside the file, so that a rename can finish it.
  QProcess ffmpeg_;
  bool has_started_ = false;
  QTimer timer_;
};

}  // namespace skulk
