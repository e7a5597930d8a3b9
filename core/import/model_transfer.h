#pragma once

#include "core/import/model.h"

namespace skulk {

// Passes an import's result between two processes of the same build. The encoding is not a stable file
// format.

void send_import(ImportResult result, std::FILE* stream);
/// Decodes what `send_import` wrote. Returns nullopt if the bytes are truncated.
std::optional<ImportResult> receive_import(std::string_view bytes);

}  // namespace skulk
