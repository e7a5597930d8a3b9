#pragma once

#include <map>
#include <string>

namespace skulk {

/// WAV files, by their paths in a project.
std::map<std::string, std::string> make_sounds();

}  // namespace skulk
