#include <iostream>

#include "core/base/files.h"
#include "samples/generator/puppet.h"
#include "samples/generator/sounds.h"

// Writes the starter characters and sounds into each project that it is given, if that has a folder for them.
int main(int argc, char** argv) try {
  if (argc < 2) {
    std::cerr << "Usage: skulk-generator PROJECT...\n";
    return 2;
  }
  std::map<std::string, std::string> files = skulk::make_sounds();
  files["models/biped.glb"] = as_glb(skulk::make_biped());
  files["models/quadruped.glb"] = as_glb(skulk::make_quadruped());
  for (const auto& [name, bytes] : files) {
    for (const skulk::Path folder : std::span(argv, static_cast<std::size_t>(argc)).subspan(1)) {
      if (!is_directory((folder / name).parent_path())) continue;
      const auto written = skulk::write_file(folder / name, bytes);
      if (written) continue;
      std::cerr << (folder / name).string() << ": error: " << written.error() << '\n';
      return 1;
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "skulk-generator: error: " << error.what() << '\n';
  return 1;
}
