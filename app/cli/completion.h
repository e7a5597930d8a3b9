#pragma once

#include <CLI/CLI.hpp>

namespace skulk {

/// Adds the command that prints a shell's completion script, which it makes from the other commands.
void add_completion_command(CLI::App& app, std::ostream& out);

}  // namespace skulk
