#pragma once

#include <QWidget>

#include "editors/qt/common/deferred.h"
#include "editors/qt/common/shell.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

/// A panel that shows something of whichever level is open.
class LevelPanel : public QWidget {
 protected:
  explicit LevelPanel(Shell& shell) : shell_(shell), bench_(shell.bench) {
    subscriptions_ = {bench_.level_opened.subscribe([this] { follow_level(); })};
  }

  /// Call it at the end of the constructor.
  void follow_level() {
    level_subscriptions_ =
        bench_.level() != nullptr ? listen_to(*bench_.level()) : std::vector<Subscription>();
    refresh_later_.request();
  }
  [[nodiscard]] Subscription refresh_on(const Signal<>& signal) {
    return signal.subscribe([this] { refresh_later_.request(); });
  }

  virtual std::vector<Subscription> listen_to(OpenLevel& level) = 0;
  virtual void refresh() = 0;

  Shell& shell_;
  Workbench& bench_;
  std::vector<Subscription> subscriptions_;

 private:
  Deferred refresh_later_{[this] { refresh(); }};
  std::vector<Subscription> level_subscriptions_;
};

/// A row of controls with the usual margins. A null entry adds a stretch.
inline QHBoxLayout* control_row(std::initializer_list<QWidget*> controls) {
  auto* row = new QHBoxLayout;
  row->setContentsMargins(6, 2, 6, 2);
  row->setSpacing(6);
  for (QWidget* control : controls) control != nullptr ? row->addWidget(control) : row->addStretch();
  return row;
}

QWidget* make_rewind_panel(Shell& shell);
QWidget* make_why_panel(Shell& shell);
QWidget* make_runs_panel(Shell& shell);
QWidget* make_stealth_panel(Shell& shell);
QWidget* make_profiler_panel(Shell& shell);
/// `profile` is the navmesh profile that the window shows.
QWidget* make_islands_panel(Shell& shell, const std::size_t& profile);

}  // namespace skulk
