#pragma once

#include "editors/compiler/models/model_library.h"
#include "editors/compiler/project/report.h"
#include "runtime/world/node_library.h"

namespace skulk {

/// Every check of one document that needs neither models nor a navmesh, except those of check_behaviours.
void check_document(Report& report, const Document& document, const NodeLibrary& library,
                    ModelLibrary& models);

/// The project file's part of that. A command that is told its level needs no start level.
void check_settings(Report& report, Handle root, bool with_start_level = true);

/// How many of a type the project file can hold.
std::size_t most_settings(const TypeDecl& type);

}  // namespace skulk
