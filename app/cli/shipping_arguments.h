#pragma once

#include "app/cli/cli11.h"
#include "editors/compiler/pack/shipping.h"

namespace skulk {

/// Adds pack and export to the command line, and holds their options until it is parsed.
class ShippingCommands {
 public:
  ShippingCommands(CLI::App& app, Console console, int& status);

 private:
  ExportOptions options_;
};

}  // namespace skulk
