#include "editors/workbench/project/resources.h"

namespace skulk {

Path resource_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "share" / "skulk";
}

}  // namespace skulk
