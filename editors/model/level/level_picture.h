#pragma once

#include "editors/model/level/figures.h"

namespace skulk {

/// All that the viewport shows besides solids, while editing and in Play.
void draw_level(Overlay& overlay, const LevelSession& level);
/// Only what a camera in the game would see besides solids: figures and light.
void draw_inhabitants(Overlay& overlay, const LevelSession& level, const Camera& camera);

/// That, with shadows and what happens in Play, and no aid for the designer.
Overlay clean_overlay(const LevelSession& level, const Camera& camera, const HeightSlice& slice = {});

}  // namespace skulk
