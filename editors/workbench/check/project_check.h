#pragma once

#include "editors/workbench/check/report.h"
#include "runtime/behaviour/node_library.h"

namespace skulk {

/// Every check of one document that needs neither models nor a navmesh.
void check_document(Report& report, const Document& document, const NodeLibrary& library);

}  // namespace skulk
