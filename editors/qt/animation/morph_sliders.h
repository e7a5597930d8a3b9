#pragma once

#include <QScrollArea>
#include <QSlider>

#include "editors/model/animation/animation_session.h"

namespace skulk {

/// A slider for each morph target. It shows the weight that plays, until it is dragged.
class MorphSliders final : public QScrollArea {
 public:
  explicit MorphSliders(AnimationSession& session);

  void show_weights(std::span<const float> weights);

 private:
  void fill();

  AnimationSession& session_;
  std::shared_ptr<const Model> model_;
  std::vector<QSlider*> sliders_;
};

}  // namespace skulk
