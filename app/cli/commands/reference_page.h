#pragma once

#include <string>

#include "runtime/world/node_library.h"

namespace skulk {

/// Every declared type, node and function, as Markdown.
std::string reference_page(const NodeLibrary& library);

}  // namespace skulk
