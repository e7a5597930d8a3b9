#include "editors/qt/window/event_log.h"

#include <QHeaderView>
#include <QScrollBar>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

EventLog::EventLog(Shell& shell)
    : ItemList("Press Play to see what the agents do.", 3),
      bench_(shell.bench),
      level_subscription_(bench_.level_opened.subscribe([this] { follow_level(); })) {
  setObjectName("events");
  setRootIsDecorated(false);
  header()->resizeSection(0, 80);
  header()->resizeSection(1, 150);
  connect(this, &QTreeWidget::itemClicked, this,
          [this](QTreeWidgetItem* item) { bench_.selection.set({to_handle(item->data(0, Qt::UserRole))}); });
  follow_level();
}

void EventLog::follow_level() {
  clear();
  if (bench_.level() == nullptr) return;
  PlayControl& play = bench_.level()->play;
  play_subscriptions_ = {
      play.reporter.logged.subscribe([this](const LogEntry& entry) { add(entry); }),
      play.rewound.subscribe([this](Step step) {
        while (topLevelItemCount() > 0 &&
               topLevelItem(topLevelItemCount() - 1)->data(1, Qt::UserRole).toUInt() > step)
          delete topLevelItem(topLevelItemCount() - 1);
      }),
      play.state_changed.subscribe([this, &play] {
        if (play.state() == PlayState::starting) clear();
      })};
}

void EventLog::add(const LogEntry& entry) {
  constexpr int most_kept = 1000;
  const bool follows = verticalScrollBar()->value() == verticalScrollBar()->maximum();
  auto* item = new QTreeWidgetItem(
      this, {qt(fmt::format("{:.2f} s ", seconds_in(entry.step))), qt(entry.agent), qt(entry.what)});
  item->setData(0, Qt::UserRole, qt(entry.source));
  item->setData(1, Qt::UserRole, entry.step);
  item->setForeground(0, qt(colours::dim));
  item->setTextAlignment(0, Qt::AlignRight | Qt::AlignVCenter);
  if (topLevelItemCount() > most_kept) delete topLevelItem(0);
  if (follows) scroll_later_.request();
}

}  // namespace skulk
