#pragma once

#include <QWidget>

#include "core/base/files.h"
#include "editors/qt/common/commands.h"

namespace skulk {

/// What the window shows while no project is open.
QWidget* make_welcome_page(const Commands& commands, const std::function<void(const Path&)>& open_project);

}  // namespace skulk
