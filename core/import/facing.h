#pragma once

#include "core/import/model.h"

namespace skulk {

/// The turn about the vertical, in whole right angles, that makes a character face +Z. Its shape and its
/// clips count for more than its bones' names, which may have left and right the wrong way round.
float turn_to_face_forward(const Model& model, UpAxis up_axis);

}  // namespace skulk
