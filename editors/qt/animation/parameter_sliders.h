#pragma once

#include <QSlider>

#include "editors/model/animation/animation_session.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

/// Sets the parameters for the preview, as an agent's movement and brain do in Play.
class ParameterSliders final : public QWidget {
 public:
  explicit ParameterSliders(AnimationSession& session);

 private:
  struct Row {
    QLabel* name = nullptr;
    QSlider* slider = nullptr;
    QLabel* value = nullptr;
    Vec2 range{};
  };

  void refresh();

  AnimationSession& session_;
  std::array<Row, max_parameters> rows_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
