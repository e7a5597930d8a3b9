#pragma once

#include <string>

#include "runtime/behaviour/node_library.h"

namespace skulk {

/// Every declared type, node and function, as Markdown.
std::string reference_page(const NodeLibrary& library);

}  // namespace skulk
