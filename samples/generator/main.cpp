#include <iostream>

#include "core/base/files.h"
#include "samples/generator/puppet.h"
#include "samples/generator/sounds.h"

// Renews the generated characters and sounds in each project that it is given. An empty file asks for one.
int main(int argc, char** argv) try {
  if (argc < 2) {
    std::cerr << "Usage: skulk-generator PROJECT...\n";
    return 2;
  }
  std::map<std::string, std::string> files = skulk::make_sounds();
  files["models/biped.glb"] = as_glb(skulk::make_biped());
  files["models/soldier.glb"] = as_glb(skulk::make_soldier());
  files["models/quadruped.glb"] = as_glb(skulk::make_quadruped());
  for (const auto& [name, bytes] : files) {
    for (const skulk::Path folder : std::span(argv, static_cast<std::size_t>(argc)).subspan(1)) {
      if (!exists(folder / name)) continue;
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
