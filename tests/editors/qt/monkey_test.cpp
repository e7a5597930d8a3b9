// Clicks, drags, types, undoes and plays anywhere in the window. SKULK_MONKEY_ACTIONS and SKULK_MONKEY_SEED
// make a longer or another run.

#include <QAbstractButton>
#include <QComboBox>
#include <QFileDialog>
#include <QMenu>
#include <QTimer>
#include <QWindow>

#include "tests/editors/qt/window_fixture.h"
#include "tests/support/sample_copy.h"

namespace skulk {
namespace {

std::uint64_t number_from(const char* variable, std::uint64_t fallback) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::stoull(text) : fallback;
}

class Monkey : public WindowFixture {
 protected:
  template <class List>
  auto one_of(const List& list) {
    return *std::next(std::begin(list), static_cast<std::ptrdiff_t>(random.below(std::size(list))));
  }

  QPoint anywhere_on(const QWidget& widget) {
    const QRect box = widget.visibleRegion().boundingRect();
    return box.topLeft() + QPoint(static_cast<int>(random.below(std::max(box.width(), 1))),
                                  static_cast<int>(random.below(std::max(box.height(), 1))));
  }

  static bool is_decoration(const QWidget& widget) {
    return widget.inherits("QLabel") || widget.inherits("QToolBarSeparator") ||
           (widget.layout() != nullptr && widget.layout()->count() > 0);
  }

  /// Half the time the tab in front, where most of the work is done.
  QWidget& any_widget() {
    QWidget* top = QApplication::activeModalWidget();
    if (Pane* pane = window->workspace()->panes->active();
        top == nullptr && pane != nullptr && random.below(2) == 0)
      return *pane;
    if (top == nullptr) top = window->workspace();
    QList<QWidget*> widgets = top->findChildren<QWidget*>();
    widgets.removeIf([&](const QWidget* each) {
      return each->window() != top->window() || !each->isEnabled() || is_decoration(*each) ||
             each->visibleRegion().isEmpty();
    });
    return widgets.empty() ? *top : *one_of(widgets);
  }

  /// The one that has the keyboard, or else any that does not merely search. It may find none.
  QLineEdit* any_text_field() {
    if (auto* edit = qobject_cast<QLineEdit*>(QApplication::focusWidget());
        edit != nullptr && random.below(2) == 0)
      return edit;
    QList<QLineEdit*> fields = QApplication::activeWindow() != nullptr
                                   ? QApplication::activeWindow()->findChildren<QLineEdit*>()
                                   : QList<QLineEdit*>();
    fields.removeIf([](const QLineEdit* each) {
      return !each->isVisible() || !each->isEnabled() || each->isClearButtonEnabled();
    });
    return fields.empty() ? nullptr : one_of(fields);
  }

  /// So that it stays in its project and writes nowhere else, even by way of the palette.
  void disarm_ways_out() {
    const QRegularExpression leaves(
        "^(quit|(close|new|open)-project|recent:.*|pack|export|manual|tutorial|shortcuts)$");
    for (const Commands::Entry& entry : window->workspace()->commands.entries()) {
      if (leaves.match(entry.command.id).hasMatch())
        QObject::disconnect(entry.action, &QAction::triggered, nullptr, nullptr);
    }
  }

  void run_any_command() {
    for (int attempt = 0; attempt < 20; ++attempt) {
      const Commands::Entry entry = one_of(window->workspace()->commands.entries());
      if (!entry.action->isEnabled()) continue;
      say("run " + entry.command.id);
      return entry.action->trigger();
    }
  }

  /// A menu may run an event loop of its own, so a timer does this.
  void answer_popup() {
    QWidget* popup = QApplication::activePopupWidget();
    if (auto* files_dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget()))
      files_dialog->reject();
    if (popup == nullptr) return;
    const QPointer<QWidget> still_open(popup);
    for (std::uint64_t down = 1 + random.below(8); down > 0 && still_open; --down)
      QTest::keyClick(popup->focusWidget() != nullptr ? popup->focusWidget() : popup, Qt::Key_Down);
    if (still_open)
      QTest::keyClick(popup->focusWidget() != nullptr ? popup->focusWidget() : popup, Qt::Key_Return);
    if (still_open) still_open->close();
  }

  void act() {
    constexpr std::array texts{"",      "0",    "1",      "-3.5",   "250",     "1e30", "nan",   "1 2 3",
                               "guard", "Calm", "{nose}", "x := 2", "<b>&'\"", "=1+1", "a/../b"};
    constexpr std::array keys{Qt::Key_Escape, Qt::Key_Return, Qt::Key_Delete, Qt::Key_Backspace,
                              Qt::Key_Tab,    Qt::Key_Space,  Qt::Key_Up,     Qt::Key_Down,
                              Qt::Key_Left,   Qt::Key_Right,  Qt::Key_W,      Qt::Key_E,
                              Qt::Key_R,      Qt::Key_F2};
    const Qt::KeyboardModifiers modifier = one_of(
        std::array{Qt::NoModifier, Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier});
    QWidget* dialog = QApplication::activeModalWidget();
    const QPointer<QWindow> top((dialog != nullptr ? dialog : window.get())->windowHandle());
    QWidget& widget = any_widget();
    const QPoint from = anywhere_on(widget);
    const QPoint to = anywhere_on(widget);
    const std::uint64_t choice = random.below(20);
    say(QString("%1 on %2 %3 at %4 %5")
            .arg(choice)
            .arg(widget.metaObject()->className(), widget.objectName())
            .arg(from.x())
            .arg(from.y()));
    if (dialog != nullptr && choice >= 13) {
      dialog->close();
    } else if (choice < 6) {
      click(widget, from, modifier, choice == 0 ? Qt::RightButton : Qt::LeftButton);
    } else if (choice < 7) {
      double_click(widget, from);
    } else if (choice < 9) {
      // Not out of lists or tabs: a drag and drop would wait for a real pointer.
      if (Pane* pane = window->workspace()->panes->active();
          dialog == nullptr && pane != nullptr && pane == &widget &&
          qobject_cast<QAbstractItemView*>(pane->childAt(from) != nullptr ? pane->childAt(from)->parent()
                                                                          : nullptr) == nullptr)
        drag(widget, from, to, modifier);
    } else if (choice < 11) {
      if (QLineEdit* edit = any_text_field()) {
        edit->setFocus();
        edit->selectAll();
      }
      // A space may press a button that closes the dialog.
      for (const char letter : std::string(one_of(texts)) + '\r') {
        if (top) QTest::keyClick(top, letter);
      }
    } else if (choice < 13) {
      QTest::keyClick(top, one_of(keys));
    } else if (choice < 17) {
      run_any_command();
    } else if (choice < 19) {
      window->workspace()
          ->commands[one_of(std::array{"undo", "redo", "play", "stop", "stop", "step"})]
          ->trigger();
    } else {
      const Document* document = bench().project.document(one_of(bench().project.documents()).path);
      const std::vector<Handle> parts =
          document->error ? std::vector<Handle>() : bench().project.elements().subtree(document->root());
      if (random.below(3) == 0) document = bench().level() != nullptr ? &bench().level()->document : document;
      parts.empty() || random.below(2) == 0 ? window->workspace()->open(*document)
                                            : window->workspace()->reveal(one_of(parts));
    }
    QTest::qWait(1);
  }

  static void say(const QString& action) {
    if (std::getenv("SKULK_MONKEY_LOG") != nullptr) qInfo().noquote() << action;
  }

  Random random{number_from("SKULK_MONKEY_SEED", 1)};
};

TEST_F(Monkey, BreaksNothingAndCanBeUndone) {
  copy_sample(one_of(std::array{"courtyard", "manor", "tomb", "temple", "village", "banquet"}), files);
  const auto before = contents_of(files.path);
  open();
  window->resize(1280, 720);  // A small screen, whose frames are also quicker to copy.
  disarm_ways_out();
  QTimer popups;
  popups.callOnTimeout([this] { answer_popup(); });
  popups.start(5);
  for (std::uint64_t left = number_from("SKULK_MONKEY_ACTIONS", 300); left > 0; --left) act();

  wait_for(
      [] {
        if (QWidget* dialog = QApplication::activeModalWidget()) dialog->close();
        return QApplication::activeModalWidget() == nullptr && QApplication::activePopupWidget() == nullptr;
      },
      "the dialogs to close");
  Workspace::commit_typing();
  window->workspace()->focus_pane();
  if (bench().level() != nullptr) bench().level()->tools.use_gizmo({});
  fmt::print("{} steps to undo\n", bench().history.position());
  while (bench().history.position() > 0) bench().history.undo();
  ASSERT_THAT(bench().save(), IsEmpty());
  for (const auto& [path, bytes] : before) EXPECT_EQ(files.read(path), bytes) << path;
}

}  // namespace
}  // namespace skulk
