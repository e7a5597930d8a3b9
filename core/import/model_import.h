#pragma once

#include "core/base/files.h"
#include "core/base/mesh.h"
#include "core/threads/job.h"

namespace skulk {

inline constexpr std::uintmax_t max_model_bytes = 1024 * mebibyte;

struct ImportError {
  int line = 1;
  std::string message;
};

using ImportResult = tl::expected<Mesh, ImportError>;

/// Judged by the extension.
bool is_model_file(const Path& path);

/// All of a model's triangles, in the file's own units and axes, coloured by their materials.
ImportResult import_model(const Path& path, const Progress* progress = nullptr);

/// The files that a model names and needs beside it, relative to its folder.
std::vector<Path> companion_files(const Path& model);

}  // namespace skulk
