#pragma once

#include "editors/compiler/models/model_library.h"
#include "editors/compiler/project/report.h"
#include "runtime/world/node_library.h"

namespace skulk {

/// Every check of one document that needs neither models nor a navmesh, except those of check_behaviours.
void check_document(Report& report, const Document& document, const NodeLibrary& library,
                    ModelLibrary& models);

/// The part of check_document that checks the project file. A command that is given a level needs no start
/// level.
void check_settings(Report& report, Handle root, bool with_start_level = true);

/// The most elements of a type that the project file can hold.
std::size_t most_settings(const TypeDecl& type);

}  // namespace skulk
