#pragma once

#include "editors/workbench/check/report.h"
#include "runtime/navigation/nav_query.h"

namespace skulk {

/// Reports actors and route points that are off the navmesh, and ways between them that cannot be walked.
void check_navigation(Report& report, Handle level, NavQuery& navigation);

}  // namespace skulk
