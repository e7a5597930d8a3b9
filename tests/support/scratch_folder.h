#pragma once

#include <cstdlib>

#include "core/base/assert.h"
#include "core/base/files.h"

namespace skulk {

/// A temporary folder that goes, with its contents, when this does.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "skulk-XXXXXX";
    expect(mkdtemp(pattern.data()) != nullptr, "a temporary folder can be made");
    path = pattern;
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
