#pragma once

#include "core/base/random.h"
#include "tests/support/scratch_folder.h"

namespace skulk {

/// One slip in a project's brains, tables or queries: a number ten times too large or small, a comparison
/// the wrong way round, or a misspelt word.
struct SeededMistake {
  std::string file;
  std::string contents;  ///< Of the whole file, with the slip.
  int line = 0;          ///< Of the element that holds it.
  std::string right;
  std::string wrong;
  bool is_misspelling = false;

  /// Every place for a slip has the same chance, within a file that is chosen first.
  static SeededMistake choose(const ScratchFolder& project, Random& random);
};

}  // namespace skulk
