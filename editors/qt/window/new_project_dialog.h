#pragma once

#include <QWidget>
#include <functional>

#include "core/base/files.h"

namespace skulk {

/// Asks for a name, a place and a first level, and makes the project.
void show_new_project_dialog(QWidget& parent, std::function<void(const Path&)> created);

/// Where the last new project was put, or else the home folder.
Path projects_folder();

/// Where the designer's own copy of a project that ships with Skulk is kept.
Path place_for_copy_of(std::string_view sample);

/// The designer's own copy of a shipped project, which is created on first use.
Result<Path> own_copy_of(const std::string& sample);

}  // namespace skulk
