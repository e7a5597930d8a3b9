#pragma once

#include <QElapsedTimer>
#include <QStackedWidget>
#include <QTimer>
#include <QToolBar>

#include "editors/model/animation/slide_report.h"
#include "editors/qt/animation/blend_canvas.h"
#include "editors/qt/animation/timeline.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/level/level_view.h"

namespace skulk {

/// The tab for an animation file.
class AnimationPane final : public Pane {
 public:
  AnimationPane(Shell& shell, const Document& document, const ViewOptions& options);
  ~AnimationPane() override;

  [[nodiscard]] std::string hint() const override;
  void frame() override { session.frame(); }
  void reveal_selection() override {}
  [[nodiscard]] const SlideReport& slide() const { return slide_; }

  AnimationSession session;
  Timeline* const timeline;
  BlendCanvas* const blend_canvas;

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;
  void mousePressEvent(QMouseEvent* /*event*/) override { setFocus(); }

 private:
  QToolBar* make_view_bar();
  QToolBar* make_transport();
  void refresh();
  void refresh_clock();
  void refresh_slide();

  Shell& shell_;
  QStackedWidget* side_ = new QStackedWidget;
  QLabel* clock_ = plain_label("", "dim");
  QLabel* slide_label_ = status_label();
  SlideReport slide_;
  /// The parameter values that `slide_` was computed for.
  std::array<float, max_parameters> slide_parameters_{};
  QTimer timer_;
  QElapsedTimer real_time_;
  Deferred refresh_later_{[this] { refresh(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
