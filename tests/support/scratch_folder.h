#pragma once

#include <random>

#include "core/base/assert.h"
#include "core/base/files.h"

namespace skulk {

/// A temporary folder that goes, with its contents, when this does.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::random_device random;
    path = std::filesystem::temp_directory_path() / fmt::format("skulk-{:08x}{:08x}", random(), random());
    expect(create_directory(path), "a temporary folder can be made");
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    remove_all(path, ignored);
  }

  void write(const Path& file, std::string_view bytes) const {
    expect(write_file(path / file, bytes).has_value(), "a temporary file can be written");
  }
  [[nodiscard]] std::string read(const Path& file) const { return read_file(path / file).value(); }

  Path path;
};

}  // namespace skulk
