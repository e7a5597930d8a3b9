#pragma once

#include "editors/qt/film/film_writer.h"
#include "editors/qt/window/main_window.h"

namespace skulk {

/// What skulk-editor's arguments ask for.
struct Launch {
  Path project;
  Path file;
  std::optional<double> play_seconds;
  bool attaches = false;
  Path screenshot;
  std::string shown;  ///< A sequence or a rail of the level, or a clip or a blend of the animation.
  bool walks_course = false;
  FilmSettings film;  ///< Nothing is filmed if its file is empty.

  /// Whether it is to save something and exit, with nobody at the window.
  [[nodiscard]] bool is_batch() const { return !screenshot.empty() || !film.file.empty(); }
};

/// Shows the window and runs the event loop. Returns the exit status.
int run_editor(const Launch& launch);

}  // namespace skulk
