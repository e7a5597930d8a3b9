#pragma once

#include <QKeyEvent>
#include <QMouseEvent>
#include <string>

#include "editors/compiler/project/key_names.h"

namespace skulk {

// Qt's keys and buttons, by the names that inputs use. Empty for one that cannot be bound.

inline std::string key_name(const QKeyEvent& event) {
  switch (event.key()) {
    case Qt::Key_Up: return std::string(arrow_keys[0]);
    case Qt::Key_Left: return std::string(arrow_keys[1]);
    case Qt::Key_Down: return std::string(arrow_keys[2]);
    case Qt::Key_Right: return std::string(arrow_keys[3]);
    case Qt::Key_Space: return "Space";
    case Qt::Key_Shift: return "Shift";
    case Qt::Key_Control: return "Ctrl";
    case Qt::Key_Backtab:
    case Qt::Key_Tab: return "Tab";
    default:
      return event.key() >= Qt::Key_0 && event.key() <= Qt::Key_Z
                 ? std::string(1, static_cast<char>(event.key()))
                 : "";
  }
}

inline std::string button_name(const QMouseEvent& event) {
  return event.button() == Qt::LeftButton     ? "Left"
         : event.button() == Qt::RightButton  ? "Right"
         : event.button() == Qt::MiddleButton ? "Middle"
                                              : "";
}

}  // namespace skulk
