#pragma once

#include <QToolBar>

#include "editors/qt/common/widgets.h"
#include "editors/qt/graph/graph_canvas.h"

namespace skulk {

/// The tab of a tree file or a chart: a toolbar, the name of the watched agent, and the canvas.
class GraphPane : public Pane {
 public:
  GraphPane(Shell& shell, const Document& document);

  /// Null for a tree file that has no tree of its own.
  [[nodiscard]] GraphCanvas* canvas() const { return canvas_; }

  [[nodiscard]] std::string hint() const override { return canvas_ != nullptr ? canvas_->hint() : ""; }
  void frame() override;
  void reveal_selection() override;
  void select_all() override;
  Result<> paste(std::string_view text) override {
    return canvas_ != nullptr ? canvas_->paste(text) : Pane::paste(text);
  }
  bool step_back() override { return canvas_ != nullptr && canvas_->cancel(); }

 protected:
  /// Takes ownership of the widget, and shows it in place of the current page.
  void show_page(QWidget* page);
  /// Call it after adding any controls that go first.
  void fill_strip(std::initializer_list<const char*> commands);

  Shell& shell_;
  QToolBar* const strip_ = new QToolBar;

 private:
  void show_watched();

  QWidget* page_ = nullptr;
  GraphCanvas* canvas_ = nullptr;
  QLabel* watching_ = status_label();
  Subscription subscription_;
};

}  // namespace skulk
