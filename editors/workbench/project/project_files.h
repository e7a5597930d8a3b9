#pragma once

#include "core/assets/level_types.h"
#include "core/assets/project.h"

namespace skulk {

/// The folder of the project that `path` is, or lies in.
std::optional<Path> find_project_folder(const Path& path);

struct ModelPlacement {
  Path file;
  double scale = 1;
  UpAxis up_axis = UpAxis::y;
};

enum class StartingLevel : std::uint8_t { patrol, empty };

/// Copies the starter content into a folder that is new or empty.
Result<> create_project(const Path& folder, StartingLevel level);

/// Copies a model and its material files into the project, unless it is there already, and gives its path
/// there. It replaces no other file.
Result<std::string> copy_model_into(const Path& project_folder, const Path& model);

/// Writes a new level or tree that is called `name`, and gives its path.
Result<std::string> create_document(const Path& project_folder, DocumentKind kind, std::string_view name);

}  // namespace skulk
