#include "editors/level/level_pane.h"

#include <QComboBox>
#include <QToolBar>

#include "core/assets/lookup.h"
#include "editors/common/qt_values.h"

namespace skulk {

namespace {

QComboBox* step_chooser(float& step, std::initializer_list<float> choices, std::string_view unit,
                        const QString& tip) {
  auto* box = new QComboBox;
  box->setToolTip(tip);
  box->setFocusPolicy(Qt::NoFocus);
  for (const float choice : choices) box->addItem(qt(format_number(choice).append(unit)), choice);
  box->setCurrentIndex(box->findData(step));
  QObject::connect(box, &QComboBox::activated, [box, &step] { step = box->currentData().toFloat(); });
  return box;
}

}  // namespace

LevelPane::LevelPane(Shell& shell, OpenLevel& level, const ViewOptions& options)
    : Pane(level.document), level_(level), viewport_(new Viewport(shell, level, options)) {
  auto* strip = new QToolBar;
  strip->setIconSize({16, 16});
  strip->addAction(shell.commands["snap"]);
  Snapping& snapping = level.session.snapping;
  strip->addWidget(step_chooser(snapping.grid, {0.05F, 0.1F, 0.25F, 0.5F, 1, 2, 5}, " m", "Grid step"));
  strip->addWidget(step_chooser(snapping.angle, {1, 5, 15, 45, 90}, "°", "Angle step"));
  strip->addSeparator();
  strip->addAction(shell.commands["show-navmesh"]);
  strip->addAction(shell.commands["frame"]);
  notice_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  notice_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  QWidget* rest = stretching_gap();
  tight<QHBoxLayout>(rest)->addWidget(notice_);
  strip->addWidget(rest);

  auto* layout = tight<QVBoxLayout>(this);
  layout->addWidget(strip);
  layout->addWidget(viewport_, 1);
  setFocusProxy(viewport_);
  subscriptions_ = {level.session.view_changed.subscribe([this] { show_notice(); }),
                    level.play.state_changed.subscribe([this] { show_notice(); })};
  show_notice();
}

void LevelPane::select_all() {
  level_.session.selection.set(objects_of(level_.session.project, root));
}

void LevelPane::show_notice() {
  const bool is_empty = level_.session.project[root].children.empty();
  notice_->setText(level_.play.outdated() ? "Edits apply at the next Play"
                   : is_empty             ? "Import a mesh, or drag out a box, to begin"
                                          : "");
}

}  // namespace skulk
