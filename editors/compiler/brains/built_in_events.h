#pragma once

#include "core/assets/project.h"

namespace skulk {

/// The stimuli that the runtime itself sends. Each is also an event for a chart.
std::vector<std::string> built_in_stimuli();
/// Those, the changes of alertness, and a press of each of the project's inputs.
std::vector<std::string> built_in_events(const Project& project);

}  // namespace skulk
