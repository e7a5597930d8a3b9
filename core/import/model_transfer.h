#pragma once

#include "core/import/model.h"

namespace skulk {

// Between two processes of one build. It is no file format.

void send_import(ImportResult result, std::FILE* stream);
/// Null if the bytes are cut short.
std::optional<ImportResult> receive_import(std::string_view bytes);

}  // namespace skulk
