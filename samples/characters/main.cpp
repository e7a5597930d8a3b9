#include <iostream>

#include "core/base/files.h"
#include "samples/characters/puppet.h"

// Writes the starter characters into each folder that it is given.
int main(int argc, char** argv) try {
  if (argc < 2) {
    std::cerr << "Usage: skulk-characters FOLDER...\n";
    return 2;
  }
  for (const auto& [name, bytes] : {std::pair{"biped.glb", as_glb(skulk::make_biped())},
                                    {"quadruped.glb", as_glb(skulk::make_quadruped())}}) {
    for (const skulk::Path folder : std::span(argv, static_cast<std::size_t>(argc)).subspan(1)) {
      const auto written = skulk::write_file(folder / name, bytes);
      if (written) continue;
      std::cerr << (folder / name).string() << ": error: " << written.error() << '\n';
      return 1;
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "skulk-characters: error: " << error.what() << '\n';
  return 1;
}
