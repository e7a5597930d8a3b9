#pragma once

#include <QApplication>
#include <QTest>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/window/main_window.h"
#include "tests/support/level_fixture.h"

namespace skulk {

/// The real window, driven by mouse and key events as the window system would deliver them.
class WindowFixture : public testing::Test {
 protected:
  void SetUp() override;
  /// With SKULK_SCREENSHOTS set to a folder, it leaves a picture of each test's end there.
  void TearDown() override;

  /// Opens `files` as they are.
  void open();
  /// The same, with a level that holds the ground and these objects.
  void open(std::string_view objects);
  /// Runs the event loop until something is true. Fails the test if it never is.
  static void wait_for(const std::function<bool()>& condition, const char* what);
  /// Waits for loading, baking, checking and drawing.
  void settle();
  void save_screenshot(const std::string& name);

  /// The visible widget with this object name, in any window. It waits for it to appear.
  template <class Widget = QWidget>
  static Widget& find(const QString& name = {}) {
    Widget* found = nullptr;
    wait_for(
        [&] {
          for (QWidget* widget : QApplication::allWidgets()) {
            if (widget->isVisible() && (name.isEmpty() || widget->objectName() == name) &&
                dynamic_cast<Widget*>(widget) != nullptr)
              found = dynamic_cast<Widget*>(widget);
          }
          return found != nullptr;
        },
        qPrintable("the widget " + name));
    return *found;
  }
  /// Waits for the dialog to get the keyboard.
  static void wait_for_dialog();
  /// Waits for every dialog and popup to go.
  void wait_for_window();

  static void click(QWidget& widget, std::optional<QPoint> point = {}, Qt::KeyboardModifiers modifiers = {},
                    Qt::MouseButton button = Qt::LeftButton);
  static void double_click(QWidget& widget, QPoint point);
  static void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {},
                   Qt::MouseButton button = Qt::LeftButton);
  static void press(const QKeySequence& keys);
  static void type(const QString& text);
  /// A field that text is typed into, of one line or of several.
  static QWidget& find_field(const QString& name);
  /// Replaces a field's text, and presses Enter.
  static void fill(const QString& field, const QString& text);
  static void click_row(const QString& list, const QString& text, int column = 0);
  /// Clicks a command's button in a toolbar.
  void click_tool(const QString& command);
  static void click_button(const QString& text);
  /// Takes a tool from the drop-down list of a toolbar button.
  void take_from_shelf(const QString& shelf, const QString& text);
  /// Clicks through the menu bar, such as {"Arrange", "Align", "Tops"}.
  void click_menu(const QStringList& path);
  /// Clicks an entry of the menu that is open.
  static void click_entry(const QString& text);
  /// Clicks a button that opens a menu, and then an entry of that menu.
  void click_entry_under(QWidget& button, const QString& text, std::optional<QPoint> point = {});
  void choose(const QString& combo_box, const QString& text);
  /// Chooses from the list of one of the inspector's fields.
  void choose_in_field(const QString& field, const QString& text);
  void click_tab(const QString& text) const;
  /// Drops what a panel gives for dragging. The drag itself would need a real pointer.
  void drop_asset(const std::string& text, Vec3 point) const;
  [[nodiscard]] Vec3 grip(std::string_view hint, std::size_t which = 0) const {
    return grip_position(level(), hint, which);
  }
  /// Runs a command by typing its name into the palette.
  void run_command(const QString& name);

  [[nodiscard]] QPoint pixel_of(Vec3 point) const {
    return qt(level().camera.project(point).value()).toPoint();
  }
  void click(Vec3 point, Qt::KeyboardModifiers modifiers = {}) const {
    click(find("viewport"), pixel_of(point), modifiers);
  }
  void drag(Vec3 from, Vec3 to, Qt::KeyboardModifiers modifiers = {}) const {
    drag(find("viewport"), pixel_of(from), pixel_of(to), modifiers);
  }
  /// Finishes a line with the right button.
  void finish_line() const { click(find("viewport"), {}, {}, Qt::RightButton); }

  [[nodiscard]] Workbench& bench() const { return window->workspace()->bench; }
  [[nodiscard]] LevelSession& level() const { return bench().level()->session; }
  [[nodiscard]] const Element& object(std::string_view id) const {
    return bench().project[level().scene.ids().find(id)];
  }
  [[nodiscard]] const Element& selected() const { return bench().project[bench().selection.handles().at(0)]; }

  ScratchProject files;
  std::unique_ptr<MainWindow> window;
};

}  // namespace skulk
