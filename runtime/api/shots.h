#pragma once

#include "runtime/api/session.h"

namespace skulk::api {

/// Adds those of the step that has just been taken.
void add_latest_shots(Session& session, std::vector<skulk_shot>& shots);

}  // namespace skulk::api
