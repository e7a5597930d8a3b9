#pragma once

namespace skulk {

enum class GraphicsDriver {
  missing,  ///< There is no OpenGL 3, which Qt Quick 3D needs.
  software,
  gpu,
};

/// What will draw the 3D views.
GraphicsDriver graphics_driver();

}  // namespace skulk
