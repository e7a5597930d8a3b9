#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>
#include <QTest>

#include <gtest/gtest.h>

#include "core/assets/archetype_rows.h"
#include "editors/compiler/level/archetypes.h"
#include "tests/editors/qt/window_fixture.h"

namespace skulk {
namespace {

class TableWindow : public WindowFixture {
 protected:
  static QTableView& table() { return find<QTableView>("table"); }
  static QModelIndex cell(const QString& id, const QString& heading) {
    const QAbstractItemModel& model = *table().model();
    int column = 0;
    while (!model.headerData(column, Qt::Horizontal).toString().startsWith(heading)) ++column;
    return model.match(model.index(0, 0), Qt::DisplayRole, id, 1, Qt::MatchExactly)
        .at(0)
        .siblingAtColumn(column);
  }
  static void click_cell(const QString& id, const QString& heading, Qt::KeyboardModifiers modifiers = {}) {
    table().scrollTo(cell(id, heading));
    click(*table().viewport(), table().visualRect(cell(id, heading)).center() - QPoint(10, 0), modifiers);
  }
  void enter(const QString& text) {
    for (const QChar letter : text) type(letter);
    press({"Return"});
    settle();
  }
  [[nodiscard]] float speed_of(std::string_view id) const { return Archetypes(bench().project)[id].speed; }
};

TEST_F(TableWindow, TypesFillsSortsFiltersAndShowsAnErrorOnItsCell) {
  open();
  click_row("project-list", "All, as a table");
  click_cell("guard", "Speed");
  enter("quick");
  EXPECT_THAT(find<QLabel>("cell-problem").text().toStdString(), HasSubstr("'quick' is not a number"));
  EXPECT_THAT(cell("guard", "Speed").data(Qt::ToolTipRole).toString().toStdString(), HasSubstr("m/s"));
  save_screenshot("table");
  enter("12");
  click_cell("child", "Speed", Qt::ShiftModifier);
  press({"Ctrl+D"});
  EXPECT_EQ(speed_of("child"), 12);
  press({"Ctrl+Z"});
  EXPECT_EQ(speed_of("child"), 2.2F);

  QHeaderView& header = *table().horizontalHeader();
  click(*header.viewport(), QPoint(header.sectionViewportPosition(cell("rat", "Speed").column()) + 20, 10));
  EXPECT_EQ(cell("exorcist", "Id").row(), 0);
  EXPECT_EQ(cell("guard", "Id").row(), 7);
  click(find("table-filter"));
  type("quadruped");
  EXPECT_EQ(table().model()->rowCount(), 3);
}

TEST_F(TableWindow, PicksAParentInheritsAndTradesCellsWithASpreadsheet) {
  open();
  press({"Ctrl+Shift+T"});
  click_cell("child", "Parent");
  press({"Alt+Down"});
  find("search-popup");
  type("dog");
  press({"Return"});
  wait_for_window();
  click_cell("child", "Speed");
  press({"Del"});
  EXPECT_EQ(speed_of("child"), 3);
  EXPECT_THAT(cell("child", "Speed").data(Qt::ToolTipRole).toString().toStdString(), HasSubstr("From dog"));

  click_cell("exorcist", "Acceleration", Qt::ShiftModifier);
  press({"Ctrl+C"});
  EXPECT_EQ(QApplication::clipboard()->text(), "3\t10\n1.2\t5\n");
  QApplication::clipboard()->setText("id\tspeed\r\ndog\t7\r\nwolf\t9\r\n");
  press({"Ctrl+V"});
  EXPECT_EQ(speed_of("child"), 7);
  EXPECT_EQ(cell("wolf", "Speed").data().toString(), "9");
  press({"Ctrl+Z"});
  EXPECT_EQ(table().model()->rowCount(), 8);
}

TEST_F(TableWindow, AnAgentsOverrideIsShownAndCanBeTakenBack) {
  open();
  bench().selection.set({object("sentry").handle});
  fill("speed", "5");
  settle();
  EXPECT_EQ(find("field:speed").findChild<QLabel*>()->property("tone"), "overridden");
  save_screenshot("override");
  click(find("revert:speed"));
  EXPECT_FALSE(bench().has_unsaved_edits());
}

}  // namespace
}  // namespace skulk
