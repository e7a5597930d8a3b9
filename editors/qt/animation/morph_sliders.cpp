#include "editors/qt/animation/morph_sliders.h"

#include <QFormLayout>
#include <QPushButton>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

MorphSliders::MorphSliders(AnimationSession& session) : session_(session) {
  setObjectName("morphs");
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
}

void MorphSliders::fill() {
  const Skeleton& skeleton = model_->skeleton;
  auto* rows = new QWidget;
  auto* form = new QFormLayout(rows);
  form->addRow(paragraph("Drag a morph target to try it. That changes only the preview."));
  sliders_.clear();
  for (Joint joint = skeleton.first_morph(); joint < skeleton.size(); ++joint) {
    if (joint == skeleton.first_morph() || skeleton.parents[joint] != skeleton.parents[joint - 1])
      form->addRow(plain_label(skeleton.names[skeleton.parents[joint]], "dim"));
    auto* slider = sliders_.emplace_back(new QSlider(Qt::Horizontal));
    slider->setObjectName("morph:" + qt(skeleton.names[joint]));
    slider->setRange(0, 100);
    connect(slider, &QSlider::valueChanged, this, [this, joint](int percent) {
      session_.morph_overrides[joint] = static_cast<float>(percent) / 100;
      session_.moved();
    });
    form->addRow(plain_label(skeleton.names[joint]), slider);
  }
  auto* reset = new QPushButton("Follow the clips");
  connect(reset, &QPushButton::clicked, this, [this] {
    session_.morph_overrides.clear();
    session_.moved();
  });
  form->addRow(reset);
  setWidget(rows);
}

void MorphSliders::show_weights(std::span<const float> weights) {
  if (weights.empty()) return;
  if (std::exchange(model_, session_.character().model) != session_.character().model) fill();
  for (std::size_t index = 0; index < sliders_.size(); ++index) {
    const QSignalBlocker quiet(sliders_[index]);
    sliders_[index]->setValue(qRound(100 * std::clamp(weights[index], 0.0F, 1.0F)));
  }
}

}  // namespace skulk
