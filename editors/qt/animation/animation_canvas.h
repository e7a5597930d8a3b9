#pragma once

#include "editors/model/animation/animation_session.h"
#include "editors/qt/common/drag_canvas.h"

namespace skulk {

/// A canvas that repaints whenever the animation or its preview changes.
class AnimationCanvas : public DragCanvas {
 public:
  explicit AnimationCanvas(AnimationSession& session)
      : DragCanvas(session.bench),
        session_(session),
        repaints_{session.changed.subscribe([this] { update(); }),
                  session.moved.subscribe([this] { update(); })} {}

 protected:
  AnimationSession& session_;

 private:
  std::vector<Subscription> repaints_;
};

}  // namespace skulk
