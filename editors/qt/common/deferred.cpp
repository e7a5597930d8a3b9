#include "editors/qt/common/deferred.h"

#include <QCoreApplication>
#include <QPointer>
#include <utility>

namespace skulk {

namespace {

/// Qt delivers all waiting input before any queued call or timer, so this runs them early. A choice from a
/// popup is a queued call, and must meet the selection that it was made for.
class DueBeforeInput final : public QObject {
 public:
  explicit DueBeforeInput(QCoreApplication& application) : QObject(&application) {
    application.installEventFilter(this);
  }

  void add(QTimer& timer) {
    timers_.removeIf([](const QTimer* each) { return each == nullptr || !each->isActive(); });
    timers_.append(&timer);
  }

 protected:
  bool eventFilter(QObject* receiver, QEvent* event) override {
    // A window has yet to choose the widget that gets the event, so widgets may still be replaced.
    if (!receiver->isWindowType() || !is_click_or_key(event->type())) return false;
    const QPointer window(receiver);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
    for (QTimer* timer : std::exchange(timers_, {})) {
      if (timer == nullptr || !timer->isActive()) continue;
      QTimerEvent due(timer->timerId());
      QCoreApplication::sendEvent(timer, &due);
    }
    return window.isNull();
  }

 private:
  static bool is_click_or_key(QEvent::Type type) {
    return type == QEvent::MouseButtonPress || type == QEvent::MouseButtonRelease ||
           type == QEvent::ShortcutOverride || type == QEvent::KeyPress;
  }

  QList<QPointer<QTimer>> timers_;
};

}  // namespace

Deferred::Deferred(std::function<void()> work) {
  timer_.setSingleShot(true);
  timer_.callOnTimeout(std::move(work));
}

void Deferred::request() {
  if (timer_.isActive()) return;
  static auto* const due = new DueBeforeInput(*QCoreApplication::instance());
  due->add(timer_);
  timer_.start(0);
}

}  // namespace skulk
