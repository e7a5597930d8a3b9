#pragma once

#include "editors/qt/common/shell.h"

namespace skulk {

/// Stands in for a file that cannot be shown, and says why.
class UnreadablePane final : public Pane {
 public:
  UnreadablePane(Shell& shell, const Document& document);
};

}  // namespace skulk
