#pragma once

#include "editors/qt/common/list_pane.h"

namespace skulk {

/// The tab for a playtest, with the result of its last run beside each assertion.
class PlaytestPane final : public ListPane {
 public:
  PlaytestPane(Shell& shell, const Document& document);

 private:
  [[nodiscard]] Remark remark_on(Handle element) const override;
  [[nodiscard]] std::string heading() const override;
};

/// Every playtest of the project, with its result.
QWidget* make_playtest_panel(Shell& shell);

}  // namespace skulk
