#pragma once

#include <QIcon>
#include <QWidget>
#include <functional>
#include <vector>

namespace skulk {

struct SearchChoice {
  QIcon icon;
  QString text;
  QString note;  ///< Shown at the right.
  QString help;  ///< Searched too, and shown below the list.
  std::function<void()> choose;
  QString keywords;    ///< Searched, and not shown.
  QString other_name;  ///< Typing just this finds it first.
};

/// A list that narrows as one types. `area` is on the screen. Enter or a click chooses, and Escape closes it.
void show_search_popup(QWidget& parent, QRect area, const QString& placeholder,
                       std::vector<SearchChoice> choices, const QString& typed = {});
/// As show_search_popup, near the top of a window.
void show_wide_search_popup(QWidget& window, const QString& placeholder, std::vector<SearchChoice> choices);

}  // namespace skulk
