#include "tests/editors/qt/window_fixture.h"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>
#include <QTabBar>
#include <QTimer>
#include <QTreeWidget>
#include <QWindow>

namespace skulk {

namespace {

QWindow* handle_of(const QWidget& widget) {
  return widget.window()->windowHandle();
}
QPoint in_window(const QWidget& widget, QPoint point) {
  return widget.mapTo(widget.window(), point);
}

/// Qt lays widgets out some time after they change. Nobody could see, or aim at, where they were meanwhile.
void finish_layouts() {
  QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

}  // namespace

void WindowFixture::SetUp() {
  QSettings().clear();
  window = std::make_unique<MainWindow>();
  window->show();
  wait_for_window();
}

void WindowFixture::TearDown() {
  save_screenshot(testing::UnitTest::GetInstance()->current_test_info()->name());
}

void WindowFixture::save_screenshot(const std::string& name) {
  const char* folder = std::getenv("SKULK_SCREENSHOTS");
  if (folder == nullptr) return;
  QTest::qWait(300);
  window->grab().save(qt(fmt::format("{}/{}.png", folder, name)));
  if (QWidget* dialog = QApplication::activeModalWidget())
    dialog->grab().save(qt(fmt::format("{}/{}.dialog.png", folder, name)));
  for (QWidget* viewport : window->findChildren<QWidget*>("viewport")) {
    if (viewport->isVisible())
      window->grab(QRect(viewport->mapTo(&*window, QPoint()), viewport->size()))
          .save(qt(fmt::format("{}/{}.viewport.png", folder, name)));
  }
}

void WindowFixture::open() {
  ASSERT_TRUE(window->load_project(files.path));
  settle();
}

void WindowFixture::open(std::string_view objects) {
  files.write_level(ground_box + std::string(objects));
  open();
}

void WindowFixture::wait_for(const std::function<bool()>& condition, const char* what) {
  if (!QTest::qWaitFor(condition, 120'000))
    throw std::runtime_error(fmt::format("gave up waiting for {}", what));
}

void WindowFixture::settle() {
  wait_for([this] { return window->workspace() != nullptr && !bench().busy(); },
           "the project to load and bake");
  QTest::qWait(20);
  // A first frame can take up all of that wait. The viewport frames the level again when its size changes.
  wait_for([this] { return !window->workspace()->is_fitting_panels(); }, "the bottom panel to fit its list");
  finish_layouts();
}

void WindowFixture::wait_for_dialog() {
  wait_for(
      [] {
        return QApplication::activeModalWidget() != nullptr &&
               QApplication::activeModalWidget()->isActiveWindow() &&
               QApplication::focusWindow() == handle_of(*QApplication::activeModalWidget());
      },
      "a dialog");
}

void WindowFixture::wait_for_window() {
  wait_for(
      [this] {
        return QApplication::activeModalWidget() == nullptr && QApplication::activePopupWidget() == nullptr &&
               QApplication::focusWindow() == handle_of(*window);
      },
      "the main window to get the keyboard");
  QTest::qWait(20);
}

void WindowFixture::click(QWidget& widget, std::optional<QPoint> point, Qt::KeyboardModifiers modifiers,
                          Qt::MouseButton button) {
  finish_layouts();
  // As a user would scroll to it.
  for (QWidget* outer = widget.parentWidget(); outer != nullptr && !point; outer = outer->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(outer)) area->ensureWidgetVisible(&widget, 0, 0);
  }
  const QPoint position = in_window(widget, point.value_or(widget.rect().center()));
  QWindow* handle = handle_of(widget);
  QTest::mouseMove(handle, position);
  QTest::mouseClick(handle, button, modifiers, position);
  QTest::qWait(1);
}

void WindowFixture::double_click(QWidget& widget, QPoint point) {
  QTest::mouseDClick(handle_of(widget), Qt::LeftButton, {}, in_window(widget, point));
  QTest::qWait(20);
}

void WindowFixture::drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers,
                         Qt::MouseButton button) {
  QWindow* handle = handle_of(widget);
  QTest::mouseMove(handle, in_window(widget, from));
  QTest::mousePress(handle, button, modifiers, in_window(widget, from));
  for (const QPoint point : {(from + to) / 2, to})
    QTest::mouseEvent(QTest::MouseMove, handle, Qt::NoButton, modifiers, in_window(widget, point));
  QTest::mouseRelease(handle, button, modifiers, in_window(widget, to));
  QTest::qWait(1);
}

void WindowFixture::press(const QKeySequence& keys) {
  QTest::keySequence(QApplication::focusWindow(), keys);
  QTest::qWait(1);
}

void WindowFixture::type(const QString& text) {
  for (const QChar letter : text) {
    if (letter.unicode() < 128) {
      QTest::keyClick(QApplication::focusWindow(), letter.toLatin1());
    } else {
      QTest::sendKeyEvent(QTest::Click, QApplication::focusWindow(), Qt::Key_unknown, letter, {});
    }
  }
}

QWidget& WindowFixture::find_field(const QString& name) {
  QWidget* found = nullptr;
  wait_for(
      [&] {
        for (QWidget* widget : QApplication::allWidgets()) {
          if (widget->isVisible() && widget->objectName() == name &&
              (widget->inherits("QLineEdit") || widget->inherits("QPlainTextEdit")))
            found = widget;
        }
        return found != nullptr;
      },
      qPrintable("the field " + name));
  return *found;
}

void WindowFixture::fill(const QString& field, const QString& text) {
  click(find_field(field), QPoint(8, 8));
  press({"Ctrl+A"});
  type(text);
  press({"Return"});
}

void WindowFixture::click_row(const QString& list, const QString& text, int column) {
  auto& tree = find<QTreeWidget>(list);
  const auto rows = [&] { return tree.findItems(text, Qt::MatchStartsWith | Qt::MatchRecursive); };
  wait_for([&] { return !rows().empty(); }, qPrintable("the row " + text));
  tree.scrollToItem(rows().front());
  click(*tree.viewport(), QPoint(tree.columnViewportPosition(column) + tree.columnWidth(column) / 2,
                                 tree.visualItemRect(rows().front()).center().y()));
}

void WindowFixture::click_entry(const QString& text) {
  wait_for([] { return dynamic_cast<QMenu*>(QApplication::activePopupWidget()) != nullptr; }, "a menu");
  auto& menu = *static_cast<QMenu*>(QApplication::activePopupWidget());
  for (QAction* action : menu.actions()) {
    if (!action->text().startsWith(text) || !action->isEnabled()) continue;
    const QMenu* inner = action->menu();
    click(menu, menu.actionGeometry(action).center());
    if (inner != nullptr) wait_for([inner] { return inner->isVisible(); }, "a submenu");
    return;
  }
  throw std::runtime_error("the menu has no enabled entry " + text.toStdString());
}

void WindowFixture::click_entry_under(QWidget& button, const QString& text, std::optional<QPoint> point) {
  // The button runs an event loop of its own while its list is open.
  QTimer watch;
  watch.callOnTimeout([&] {
    if (QApplication::activePopupWidget() == nullptr) return;
    watch.stop();
    click_entry(text);
  });
  watch.start(50);
  click(button, point);
  wait_for([&] { return !watch.isActive(); }, "a menu");
  wait_for_window();
}

void WindowFixture::take_from_shelf(const QString& shelf, const QString& text) {
  QWidget& button = find("shelf:" + shelf);
  click_entry_under(button, text, QPoint(button.width() - 6, 10));
}

void WindowFixture::click_menu(const QStringList& path) {
  QMenuBar& bar = *window->menuBar();
  for (QAction* action : bar.actions()) {
    if (action->text().remove('&') == path.front()) click(bar, bar.actionGeometry(action).center());
  }
  for (const QString& entry : path.mid(1)) click_entry(entry);
  QTest::qWait(20);
}

void WindowFixture::choose(const QString& combo_box, const QString& text) {
  auto& box = find<QComboBox>(combo_box);
  QTest::qWait(20);
  click(box);
  // A list ignores a click that could be the second of a double one.
  QTest::qWait(QApplication::doubleClickInterval() + 50);
  click(*box.view()->viewport(),
        QPoint(20, box.view()->visualRect(box.model()->index(box.findText(text), 0)).center().y()));
  wait_for_window();
  ASSERT_EQ(box.currentText().toStdString(), text.toStdString());
}

void WindowFixture::choose_in_field(const QString& field, const QString& text) {
  QLineEdit& edit = *find(field).findChild<QLineEdit*>();
  click(edit, QPoint(edit.width() - 14, edit.height() / 2));
  auto& list = *find("search-popup").findChild<QTreeWidget*>();
  click(*list.viewport(), list.visualItemRect(list.findItems(text, Qt::MatchExactly).at(0)).center());
  wait_for_window();
}

void WindowFixture::click_tab(const QString& text) const {
  for (QTabBar* tabs : window->findChildren<QTabBar*>()) {
    for (int i = 0; i < tabs->count() && !tabs->visibleRegion().isEmpty(); ++i) {
      if (tabs->tabText(i).startsWith(text)) click(*tabs, tabs->tabRect(i).center());
    }
  }
  QTest::qWait(20);
}

void WindowFixture::drop_asset(const std::string& text, Vec3 point) const {
  QMimeData data;
  data.setData(asset_mime_type, QByteArray::fromStdString(text));
  QDragEnterEvent enter(pixel_of(point), Qt::CopyAction, &data, Qt::LeftButton, {});
  QDropEvent drop(pixel_of(point), Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(&find("viewport"), &enter);
  QApplication::sendEvent(&find("viewport"), &drop);
}

void WindowFixture::click_tool(const QString& command) {
  for (QToolButton* button : window->findChildren<QToolButton*>()) {
    if (button->visibleRegion().isEmpty() ||
        button->defaultAction() != window->workspace()->commands[command])
      continue;
    click(*button, QPoint(10, 10));
    return;
  }
  throw std::runtime_error("no button shows the command " + command.toStdString());
}

void WindowFixture::click_button(const QString& text) {
  for (QPushButton* button : QApplication::activeWindow()->findChildren<QPushButton*>()) {
    if (!button->isVisible() || !button->text().remove('&').startsWith(text)) continue;
    wait_for([button] { return button->isEnabled(); }, qPrintable(text + " to be enabled"));
    click(*button);
    return;
  }
  throw std::runtime_error("there is no button " + text.toStdString());
}

void WindowFixture::run_command(const QString& name) {
  press({"Ctrl+P"});
  find("search-popup");
  type(name);
  press({"Return"});
  QTest::qWait(20);
}

}  // namespace skulk
