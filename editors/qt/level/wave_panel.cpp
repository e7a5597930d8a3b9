#include "editors/qt/level/wave_panel.h"

#include <QApplication>

#include "core/assets/level_types.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/level/count_slider.h"

namespace skulk {

WavePanel::WavePanel(Shell& shell) : shell_(shell) {
  setObjectName("waves");
  setWidgetResizable(true);
  subscriptions_ = {
      shell.bench.selection.changed.subscribe([this] { follow_later_.request(); }),
      shell.bench.history.changed.subscribe(
          [this](const Changes& /*changes*/, ChangeCause /*cause*/) { follow_later_.request(); })};
  rebuild();
}

Handle WavePanel::selected_spawner() const {
  const Handle object =
      shell_.bench.level() != nullptr ? shell_.bench.level()->session.selected_object() : Handle::none;
  return object != Handle::none && shell_.bench.project.type_of(object) == &spawner_type ? object
                                                                                         : Handle::none;
}

void WavePanel::follow() {
  const Handle spawner = selected_spawner();
  std::vector<ScheduledWave> waves =
      spawner == Handle::none ? std::vector<ScheduledWave>() : schedule_of(shell_.bench.project, spawner);
  const bool has_same_rows =
      std::exchange(spawner_, spawner) == spawner &&
      std::ranges::equal(waves, timeline_.waves, {}, &ScheduledWave::wave, &ScheduledWave::wave);
  timeline_.waves = std::move(waves);

  // The scale holds still during a drag.
  if (!shell_.bench.history.previewing()) {
    timeline_.seconds = WaveTimeline().seconds;
    for (const ScheduledWave& wave : timeline_.waves)
      timeline_.seconds = std::max(timeline_.seconds, wave.ends() * 1.3F);
  }
  if (!has_same_rows) rebuild();
  for (PropertyField* field : fields_) field->refresh();
  widget()->update();
}

void WavePanel::add_row(QGridLayout& grid, std::size_t index) {
  Workbench& bench = shell_.bench;
  const Handle wave = timeline_.waves[index].wave;
  const int row = static_cast<int>(index) + 1;
  int column = 0;
  grid.addWidget(plain_label(std::to_string(row), "dim"), row, column++);
  for (const PropertyDecl* property : wave_type.properties()) {
    PropertyField* field = fields_.emplace_back(new PropertyField(shell_, {bench, {wave}, *property}));
    field->setObjectName(QString("wave:%1:%2").arg(row).arg(qt(property->name)));
    field->make_bare();
    field->setFixedWidth(property->kind == PropertyKind::archetype ? 112
                         : property->kind == PropertyKind::amount  ? 92
                                                                   : 58);
    grid.addWidget(field, row, column++);
    if (property != &wave_type.count) continue;
    auto* slider = new CountSlider(bench, wave);
    slider->setObjectName(QString("wave:%1:slider").arg(row));
    slider->setFixedWidth(104);
    grid.addWidget(slider, row, column++);
  }

  const auto add_button = [&](std::string_view icon_name, const std::string& label,
                              const History::Edit& change) {
    QToolButton* button =
        icon_button(icon_name, label, [&bench, label, change] { bench.history.apply(label, change); });
    button->setObjectName(QString("wave:%1:%2").arg(row).arg(qt(icon_name)));
    grid.addWidget(button, row, column++);
    return button;
  };
  add_button("up", "Move wave earlier", [this, wave, index](Transaction& edit) {
    edit.move(wave, spawner_, index - 1);
  })->setEnabled(index > 0);
  add_button("delete", "Delete wave", [wave](Transaction& edit) { edit.remove(wave); });
  grid.addWidget(new WaveLane(bench, timeline_, index), row, column);
}

void WavePanel::rebuild() {
  if (isAncestorOf(QApplication::focusWidget())) shell_.focus_pane();
  fields_.clear();
  if (spawner_ == Handle::none) {
    QLabel* hint = paragraph("Select a spawner to edit its waves here.");
    hint->setAlignment(Qt::AlignCenter);
    setWidget(hint);
    return;
  }

  auto* page = new QWidget;
  auto* grid = new QGridLayout(page);
  grid->setContentsMargins(10, 4, 8, 4);
  grid->setHorizontalSpacing(4);
  grid->setVerticalSpacing(1);
  int column = 1;
  for (const PropertyDecl* property : wave_type.properties()) {
    grid->addWidget(plain_label(property->label(), "dim"), 0, column);
    column += property == &wave_type.count ? 2 : 1;
  }
  const int lanes = column + 2;
  grid->addWidget(new WaveLane(shell_.bench, timeline_, std::nullopt), 0, lanes);
  grid->setColumnStretch(lanes, 1);
  for (std::size_t index = 0; index < timeline_.waves.size(); ++index) add_row(*grid, index);

  auto* buttons = new QHBoxLayout;
  buttons->setContentsMargins(0, 4, 0, 0);
  for (const char* id : {"add-wave", "release-wave", "remove-agents"})
    buttons->addWidget(command_button(shell_.commands[id]));
  grid->addLayout(buttons, grid->rowCount(), 1, 1, lanes - 1);
  grid->setRowStretch(grid->rowCount(), 1);
  setWidget(page);
}

}  // namespace skulk
