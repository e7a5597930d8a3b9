#include "editors/qt/animation/parameter_sliders.h"

#include <QGridLayout>

#include "core/assets/animation_types.h"
#include "core/assets/lookup.h"
#include "editors/qt/common/qt_values.h"

namespace skulk {

namespace {

constexpr int slider_steps = 1000;

}  // namespace

ParameterSliders::ParameterSliders(AnimationSession& session) : session_(session) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(8, 6, 8, 6);
  grid->setVerticalSpacing(3);
  for (Index index = 0; index < rows_.size(); ++index) {
    Row& row = rows_[index] = {plain_label("", "dim"), new QSlider(Qt::Horizontal), plain_label("")};
    row.name->setFixedWidth(62);
    row.value->setFixedWidth(34);
    row.value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    row.slider->setRange(0, slider_steps);
    row.slider->setSingleStep(slider_steps / 100);
    row.slider->setPageStep(slider_steps / 10);
    for (int column = 0; QWidget * widget : std::initializer_list<QWidget*>{row.name, row.slider, row.value})
      grid->addWidget(widget, static_cast<int>(index), column++);
    connect(row.slider, &QSlider::valueChanged, this, [this, index, &row](int step) {
      const float value = glm::mix(row.range.x, row.range.y, static_cast<float>(step) / slider_steps);
      session_.set_parameter(index, std::abs(value) < std::abs(row.range.y - row.range.x) / 150 ? 0 : value);
    });
  }
  subscriptions_ = {session.changed.subscribe([this] { refresh(); }),
                    session.moved.subscribe([this] { refresh(); })};
  refresh();
}

void ParameterSliders::refresh() {
  const Project& project = session_.bench.project;
  if (project.elements().find(session_.root) == nullptr) return;
  const std::vector<Handle> parameters = children_of(project, session_.root, parameter_type);
  const std::size_t count = std::min(parameters.size(), session_.character().def.parameters.size());
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    Row& row = rows_[index];
    for (QWidget* widget : std::initializer_list<QWidget*>{row.name, row.slider, row.value})
      widget->setHidden(index >= count);
    if (index >= count) continue;
    const Element& parameter = project[parameters[index]];
    const float value = session_.routine().parameters[index];
    row.range = {parameter_type.least_of(parameter), parameter[parameter_type.max]};
    row.name->setText(qt(parameter.id()));
    row.value->setText(qt(fmt::format("{:.3g}", snap(value, 0.01F) + 0.0F)));
    row.slider->setObjectName("slider:" + qt(parameter.id()));
    const QSignalBlocker quiet(row.slider);
    if (!row.slider->isSliderDown() && row.range.x != row.range.y)
      row.slider->setValue(
          qRound(slider_steps * std::clamp((value - row.range.x) / (row.range.y - row.range.x), 0.0F, 1.0F)));
  }
}

}  // namespace skulk
