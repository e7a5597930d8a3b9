#pragma once

#include <QStringList>

#include "core/base/files.h"

namespace skulk {

/// The recent projects that still exist, the latest first.
QStringList recent_projects();
void remember_project(const Path& folder);

}  // namespace skulk
