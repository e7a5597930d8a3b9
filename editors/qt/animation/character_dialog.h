#pragma once

#include "editors/qt/common/shell.h"

namespace skulk {

// Each reads the model in the background, and says so if it has no skeleton.

/// Shows a character beside a person for scale, asks for its name, height and axes, and imports it.
void show_character_dialog(QWidget& parent, Shell& shell, const Path& file);

/// Adds the clips of other files to an animation.
void show_clips_dialog(QWidget& parent, Shell& shell, Handle animation, const std::vector<Path>& files);

/// Asks which joint is to hold a model, and which archetype is to carry it.
void show_held_dialog(QWidget& parent, Shell& shell, Handle animation, const Path& file);

}  // namespace skulk
