#pragma once

#include "core/import/model.h"

namespace skulk {

ImportResult import_obj(const Path& path, std::string_view text);
ImportResult import_fbx(const Path& path, std::string_view bytes, Purpose purpose);

}  // namespace skulk
