#pragma once

#include "core/merging/merge.h"
#include "editors/model/workbench/workbench.h"

namespace skulk {

/// A file with unsaved edits that another program has changed too.
struct Clash {
  Draft draft;
  std::string on_disk;
  Result<Merged> merged;  ///< It fails if what is on disk cannot be read.
};

/// A file that has gone is no clash: saving brings it back.
std::vector<Clash> find_clashes(const Project& project);

enum class Settlement : std::uint8_t {
  merge,  ///< The edits win any conflict. Only where every file can be merged.
  keep_edits,
  take_disk,
};

/// It writes nothing. All but keeping the edits clear the undo history.
void settle_clashes(Workbench& bench, std::span<const Clash> clashes, Settlement settlement);

}  // namespace skulk
