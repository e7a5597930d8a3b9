#pragma once

#include "editors/qt/common/list_pane.h"

namespace skulk {

/// The tab for a spatial query. While it is in front, the level shows its points.
class QueryPane final : public ListPane {
 public:
  QueryPane(Shell& shell, const Document& document);
  ~QueryPane() override { preview(Handle::none); }

 private:
  void showEvent(QShowEvent* /*event*/) override { preview(root); }
  void hideEvent(QHideEvent* /*event*/) override { preview(Handle::none); }
  [[nodiscard]] Remark remark_on(Handle element) const override;
  [[nodiscard]] std::string heading() const override;

  void preview(Handle query);

  Subscription preview_subscription_;
};

}  // namespace skulk
