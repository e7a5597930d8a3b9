#pragma once

#include "editors/analysis/recording/recording_file.h"
#include "editors/model/workbench/workbench.h"

namespace skulk {

// What the window does with runs and findings. Each needs an open level, unless it opens one.

Result<> save_recording(const Workbench& bench, const Path& file);
/// Opens a recording and its level.
Result<> open_recording(Workbench& bench, const RecordingFile& stored);
Result<> open_recording(Workbench& bench, const Path& file);

/// A new playtest that gives the run's inputs up to the moment that is shown.
Result<const Document*> playtest_from_run(Workbench& bench, std::string_view name);
/// Creates a playtest from the route that the sneak solver has found.
Result<const Document*> playtest_from_sneak(Workbench& bench, std::string_view name);

/// Opens the level of a study's failed run, and shows that run as it fails.
void show_failed_run(Workbench& bench, std::size_t tally, const Tally::Failure& failure);

}  // namespace skulk
