#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QToolButton>

#include <gtest/gtest.h>

#include "editors/qt/graph/graph_canvas.h"
#include "tests/editors/qt/window_fixture.h"

namespace skulk {
namespace {

/// Clicks, drags, keys and commands in no order that makes sense. --gtest_shuffle gives other seeds.
class RandomUse : public WindowFixture {
 protected:
  template <class List>
  auto one_of(const List& list) {
    return *(std::begin(list) + random.below(std::size(list)));
  }

  QPoint anywhere_on(const GraphCanvas& canvas) {
    const std::vector<Handle> parts = bench().project.elements().subtree(canvas.graph);
    const Rect box = canvas.bounds_of(one_of(parts));
    const Vec2 share(one_of(std::array{0.0F, 0.3F, 0.5F, 1.0F}), one_of(std::array{-0.2F, 0.1F, 0.5F, 1.0F}));
    const QPoint pixel = box.empty() ? QPoint(-1, -1) : canvas.mapFromScene(qt(box.min + share * box.size()));
    return canvas.viewport()->rect().contains(pixel)
               ? pixel
               : QPoint(static_cast<int>(random.below(canvas.width())),
                        static_cast<int>(random.below(canvas.height())));
  }

  void answer_whatever_is_open() {
    QTest::qWait(2);
    for (int attempt = 0;
         QApplication::activePopupWidget() != nullptr || QApplication::activeModalWidget() != nullptr;
         ++attempt) {
      QWidget* open = QApplication::activePopupWidget() != nullptr ? QApplication::activePopupWidget()
                                                                   : QApplication::activeModalWidget();
      auto* edit = open->findChild<QLineEdit*>();
      if (attempt > 0 || edit == nullptr || open->windowTitle() == "New behaviour tree") {
        open->close();
      } else {
        edit->insert(one_of(std::array{"", "e", "s", "wh", "Sub", "nose", "p", "true"}));
        for (std::uint64_t down = random.below(3); down > 0; --down) QTest::keyClick(edit, Qt::Key_Down);
        QTest::keyClick(edit, Qt::Key_Return);
      }
      QTest::qWait(2);
    }
  }

  void use_inspector() {
    QWidget& inspector = *static_cast<QScrollArea&>(find("inspector")).widget();
    const QList<QLineEdit*> edits = inspector.findChildren<QLineEdit*>();
    const QList<QToolButton*> buttons = inspector.findChildren<QToolButton*>();
    if (random.below(2) == 0 && !buttons.empty()) return one_of(buttons)->click();
    if (edits.empty()) return;
    QLineEdit* edit = one_of(edits);
    edit->selectAll();
    edit->insert(one_of(std::array{"", "1", "{nose}", "Calm", "noise", "x := 2", "Greet", "bool", "Bark"}));
    QTest::keyClick(edit, Qt::Key_Return);
  }

  void act(GraphCanvas& canvas) {
    static constexpr std::array commands{"add-node",
                                         "delete",
                                         "duplicate",
                                         "cut",
                                         "copy",
                                         "paste",
                                         "undo",
                                         "redo",
                                         "wrap",
                                         "replace",
                                         "disable",
                                         "outdent",
                                         "indent",
                                         "extract",
                                         "collapse",
                                         "turn-tree",
                                         "add-tree",
                                         "make-main",
                                         "move-earlier",
                                         "move-later",
                                         "step-in",
                                         "step-out",
                                         "new-key",
                                         "add-transition",
                                         "next-transition",
                                         "choose-tree",
                                         "make-initial",
                                         "toggle-parallel",
                                         "group-states",
                                         "tidy-chart",
                                         "dry-run",
                                         "think",
                                         "pass-second",
                                         "send-event",
                                         "toggle-breakpoint",
                                         "breakpoint-condition",
                                         "force-failure",
                                         "select-all",
                                         "frame",
                                         "search-behaviours",
                                         "find-usages",
                                         "step",
                                         "stop",
                                         "close-tab"};
    switch (random.below(8)) {
      case 0:
      case 1:
        return click(*canvas.viewport(), anywhere_on(canvas),
                     random.below(6) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
      case 2: return drag(*canvas.viewport(), anywhere_on(canvas), anywhere_on(canvas));
      case 3:
        return QTest::keyClick(&canvas,
                               one_of(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_Left, Qt::Key_Right}));
      case 4: return use_inspector();
      default: break;
    }
    QAction* command = nullptr;
    while (command == nullptr || !command->isEnabled())
      command = window->workspace()->commands[one_of(commands)];
    command->trigger();
  }

  Random random{GTEST_FLAG_GET(shuffle)
                    ? static_cast<std::uint64_t>(testing::UnitTest::GetInstance()->random_seed())
                    : 1};
};

TEST_F(RandomUse, OfTreesAndChartsCanAllBeUndone) {
  std::filesystem::copy(
      Path(SKULK_SOURCE_DIR) / "samples/courtyard", files.path,
      std::filesystem::copy_options::recursive | std::filesystem::copy_options::overwrite_existing);
  open();
  for (int turn = 0; turn < 250; ++turn) {
    const auto* pane = dynamic_cast<GraphPane*>(window->workspace()->panes->active());
    if (pane == nullptr || pane->canvas() == nullptr || random.below(40) == 0) {
      window->workspace()->open(*bench().project.document(one_of(std::array{
          "behaviours/dog.scxml", "behaviours/dog.scxml", "behaviours/dog.xml", "behaviours/guard.xml"})));
    } else {
      act(*pane->canvas());
    }
    answer_whatever_is_open();
  }
  EXPECT_GT(bench().history.steps().size(), 10);
  while (bench().history.position() > 0) bench().history.undo();
  settle();
  EXPECT_FALSE(bench().has_unsaved_edits());
}

}  // namespace
}  // namespace skulk
