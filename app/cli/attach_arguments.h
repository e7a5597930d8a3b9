#pragma once

#include "app/cli/cli11.h"
#include "app/cli/commands/attach_command.h"

namespace skulk {

/// Adds attach to the command line. `options` and `status` must outlive the parsing.
void add_attach_command(CLI::App& app, AttachOptions& options, Console console, int& status);

}  // namespace skulk
