#pragma once

#include "core/assets/project.h"

namespace skulk {

/// A node's label, or else its type.
std::string node_title(const Element& node);
/// Its ports in a few words, such as "target: well, pace: 2".
std::string node_summary(const Project& project, Handle node);

}  // namespace skulk
