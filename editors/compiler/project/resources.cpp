#include "editors/compiler/project/resources.h"

namespace skulk {

Path resource_folder() {
  return program_folder().parent_path() / "share" / "skulk";
}

}  // namespace skulk
