#pragma once

#include "app/cli/cli11.h"
#include "app/cli/commands/commands.h"

namespace skulk {

/// Adds test, join, tune, diff, why and sneak to the command line, and holds their options until it is
/// parsed.
class AnalysisCommands {
 public:
  AnalysisCommands(CLI::App& app, Console console, int& status);

 private:
  TestOptions test_;
  std::vector<Path> reports_;
  TuneOptions tune_;
  DiffOptions diff_;
  WhyOptions why_;
  SneakCommandOptions sneak_;
};

}  // namespace skulk
