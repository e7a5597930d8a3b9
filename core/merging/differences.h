#pragma once

#include "core/assets/document.h"

namespace skulk {

/// What was done to a file, a line for each change, such as "Added box 'crate'". It fails if either version
/// cannot be read.
Result<std::vector<std::string>> describe_differences(DocumentKind kind, std::string_view before,
                                                      std::string_view after);

}  // namespace skulk
