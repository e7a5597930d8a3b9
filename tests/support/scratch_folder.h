#pragma once

#include <random>
#include <vector>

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
    // Under Wine, remove_all opens a file that is still in use again and again, until nobody can open any.
    std::error_code ignored;
    std::vector<Path> entries{path};
    for (std::filesystem::recursive_directory_iterator entry(path, ignored), end; entry != end;
         entry.increment(ignored))
      entries.push_back(entry->path());
    for (; !entries.empty(); entries.pop_back()) remove(entries.back(), ignored);
  }

  void write(const Path& file, std::string_view bytes) const {
    expect(write_file(path / file, bytes).has_value(), "a temporary file can be written");
  }
  [[nodiscard]] std::string read(const Path& file) const { return read_file(path / file).value(); }

  Path path;
};

}  // namespace skulk
