#pragma once

#include "core/merging/versions.h"

namespace skulk {

struct Merged {
  std::string favouring_ours;  ///< Both branches' changes. Where they conflict, ours.
  std::string marked;          ///< Both branches' changes, with git's markers around each conflict.
  std::vector<std::string> conflicts;
};

/// Joins two branches' changes to a file, element by element and property by property, and keeps its comments
/// and layout. An empty base means that both have added the file. It fails if a version cannot be read.
Result<Merged> merge_documents(DocumentKind kind, const ThreeWay<std::string>& texts);

}  // namespace skulk
