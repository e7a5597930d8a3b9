#include "editors/qt/common/graphics_driver.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

namespace skulk {

GraphicsDriver graphics_driver() {
  static const GraphicsDriver found = [] {
    QOpenGLContext context;
    if (!context.create() || context.format().majorVersion() < 3) return GraphicsDriver::missing;
    QOffscreenSurface surface;
    surface.create();
    if (!context.makeCurrent(&surface)) return GraphicsDriver::missing;
    const QByteArray renderer(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
    context.doneCurrent();
    return renderer.contains("llvmpipe") || renderer.contains("softpipe") || renderer.contains("Software")
               ? GraphicsDriver::software
               : GraphicsDriver::gpu;
  }();
  return found;
}

}  // namespace skulk
