#include "editors/common/commands.h"

#include "core/base/assert.h"
#include "editors/common/search_popup.h"

namespace skulk {

QAction* Commands::add(QMenu& menu, Command command) {
  expect(std::ranges::none_of(entries_, [&](const Entry& entry) { return entry.command.id == command.id; }),
         "no two commands have one id");
  QAction* action = menu.addAction(command.icon, command.text);
  action->setObjectName(command.id);
  action->setShortcuts(QKeySequence::listFromString(command.shortcut));
  action->setCheckable(command.checked != nullptr);
  const QString keys = action->shortcut().toString(QKeySequence::NativeText);
  action->setToolTip(QString("<nobr><b>%1</b> &nbsp;%2</nobr>%3")
                         .arg(action->iconText(), keys, command.help.isEmpty() ? "" : "<br>" + command.help));
  QObject::connect(action, &QAction::triggered, [this, run = command.run] {
    run();
    refresh();
  });
  entries_.push_back({std::move(command), action, menu.menuAction()->iconText()});
  return action;
}

QAction* Commands::operator[](const QString& id) const {
  const auto found =
      std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.command.id == id; });
  expect(found != entries_.end(), "the command exists");
  return found->action;
}

void Commands::refresh() const {
  for (const auto& [command, action, menu] : entries_) {
    const bool enabled = !command.enabled || command.enabled();
    action->setEnabled(enabled);
    if (command.checked) action->setChecked(enabled && command.checked());
  }
}

void Commands::show_palette(QWidget& window) const {
  std::vector<SearchChoice> choices;
  for (const auto& [command, action, menu] : entries_) {
    if (!action->isEnabled()) continue;
    choices.push_back({command.icon, menu + ": " + QString(action->text()).remove('&'),
                       action->shortcut().toString(QKeySequence::NativeText), command.help,
                       [action = action] { action->trigger(); }});
  }
  show_wide_search_popup(window, "Type a command", std::move(choices));
}

}  // namespace skulk
