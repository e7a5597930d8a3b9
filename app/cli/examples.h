#pragma once

#include <CLI/CLI.hpp>

namespace skulk {

/// Ends each command's help with examples. All the commands must have been added.
void add_examples(CLI::App& app);

}  // namespace skulk
