#pragma once

#include <map>

#include "editors/analysis/recording/dry_run.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"

namespace skulk {

using StubLetters = std::map<std::string, std::string>;

/// What `skulk dry-run` prints: a line for each tick or event, and then any error.
std::vector<std::string> ticks_of(const std::string& xml, const StubLetters& stubs, std::size_t count);
std::vector<std::string> states_of(const std::string& xml, const std::vector<std::string>& events);

std::string tree_file(std::string_view nodes, std::string_view rest = {});
std::string chart_file(std::string_view states);

/// What `skulk check` prints for a lone file.
std::string problems_of(const std::string& name, const std::string& text);

}  // namespace skulk
