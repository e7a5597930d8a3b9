#pragma once

#include <QProgressDialog>
#include <QTimer>

#include "core/threads/job.h"

namespace skulk {

/// Runs `work` on a thread, and hands its result to `done`, unless it is cancelled or `parent` goes first.
/// Work that takes a while shows its progress, and the window stays usable.
template <class Work, class Done>
void run_in_background(QWidget& parent, const QString& doing, Work work, Done done) {
  constexpr int patience_ms = 300;
  const auto job = std::make_shared<Job<std::invoke_result_t<Work, Progress&>>>();
  job->start(std::move(work));
  auto* dialog = new QProgressDialog(doing, "Cancel", 0, 0, &parent);
  dialog->setWindowTitle("Skulk");
  dialog->setMinimumDuration(patience_ms);
  dialog->setAutoReset(false);
  dialog->setValue(0);
  auto* timer = new QTimer(dialog);
  timer->callOnTimeout([=] {
    if (dialog->wasCanceled()) job->interrupt();
    if (auto finished = job->poll()) {
      timer->stop();
      dialog->hide();
      dialog->deleteLater();
      if (!job->is_interrupted()) done(std::move(*finished));
    } else if (!job->is_interrupted()) {
      dialog->setMaximum(static_cast<int>(job->progress()->total));
      dialog->setValue(static_cast<int>(job->progress()->done));
    }
  });
  timer->start(30);
}

}  // namespace skulk
