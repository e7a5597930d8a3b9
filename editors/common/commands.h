#pragma once

#include <QAction>
#include <QMenu>
#include <functional>
#include <string_view>
#include <vector>

namespace skulk {

/// Something that a designer can do. It appears in a menu and in the command palette.
struct Command {
  QString id;
  QString text;
  QIcon icon;
  QString shortcut;  ///< Such as "Ctrl+S". Alternatives are separated by "; ".
  QString help;
  std::function<void()> run;
  std::function<bool()> enabled;  ///< Always, if left out.
  std::function<bool()> checked;  ///< Makes it a switch.
};

class Commands {
 public:
  QAction* add(QMenu& menu, Command command);
  [[nodiscard]] QAction* operator[](const QString& id) const;
  /// Asks each command whether it is enabled and checked.
  void refresh() const;
  void show_palette(QWidget& window) const;

 private:
  struct Entry {
    Command command;
    QAction* action = nullptr;
    QString menu;
  };
  std::vector<Entry> entries_;
};

}  // namespace skulk
