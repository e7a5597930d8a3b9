#include "editors/workbench/project/resources.h"

#include <bit>

#include <sys/auxv.h>

namespace skulk {

Path program_folder() {
  // Not /proc/self/exe, which a chroot may lack.
  return std::filesystem::canonical(std::bit_cast<const char*>(getauxval(AT_EXECFN))).parent_path();
}

Path resource_folder() {
  return program_folder().parent_path() / "share" / "skulk";
}

}  // namespace skulk
