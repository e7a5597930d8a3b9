// Constructs every SKULK_TYPE, in the order of their headers. Nothing may read one before main starts.
#define SKULK_CONSTRUCT_TYPES

#include "core/assets/animation_types.h"
#include "core/assets/chart_types.h"
#include "core/assets/level_types.h"
#include "core/assets/playtest_types.h"
#include "core/assets/project_types.h"
#include "core/assets/query_types.h"
#include "core/assets/tree_types.h"
