#include <gtest/gtest.h>

#include "core/assets/archetype_rows.h"
#include "editors/compiler/level/archetypes.h"
#include "editors/model/commands/property_binding.h"
#include "editors/model/commands/row_table.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

class Tables : public LevelFixture {
 protected:
  void open_table(std::string_view rows, std::string_view objects = "") {
    files.write(archetype_file, rows);
    open(objects);
    table = std::make_unique<RowTable>(*bench);
  }
  [[nodiscard]] Handle row(std::string_view id) const { return archetype_named(bench->project, id); }
  [[nodiscard]] const PropertyDecl* column(std::string_view name) const {
    return *std::ranges::find(table->columns(), name, &PropertyDecl::name);
  }
  [[nodiscard]] RowTable::Cell cell(std::string_view id, std::string_view name) const {
    return table->cell(row(id), *column(name));
  }
  [[nodiscard]] RowTable::Block all() const { return {table->rows(), table->columns()}; }
  [[nodiscard]] std::string saved() const { return text_of(archetype_file); }

  std::unique_ptr<RowTable> table;
};

constexpr auto family =
    "id,parent,tree,speed,radius\ncaptain,veteran,,,0.5\nveteran,guard,,3,\nguard,,behaviours/"
    "roam.xml,1,0.3\n";

TEST_F(Tables, ARowInheritsWhatItLeavesBlankAndAnAgentOverridesIt) {
  open_table(family, R"(<route id="r" mode="once"><point position="15 0 0"/><point position="16 0 0"/></route>
    <agent id="a" archetype="captain" route="r"/><agent id="b" archetype="captain" position="0 0 1" route="r" speed="0.5"/>)");
  EXPECT_THAT(problems(), Not(AnyOf(HasSubstr("archetypes.csv"), HasSubstr("error"))));
  EXPECT_EQ(cell("captain", "speed").giver, row("veteran"));
  EXPECT_TRUE(cell("captain", "radius").overrides);
  EXPECT_EQ(cell("captain", "height").giver, Handle::none);
  play_for(2);
  EXPECT_FLOAT_EQ(body_of("a").speed, 3);
  EXPECT_FLOAT_EQ(body_of("b").speed, 0.5F);

  const PropertyBinding speed(*bench, {object("b").handle}, agent_type.body.speed);
  EXPECT_TRUE(speed.is_overridden());
  ASSERT_TRUE(speed.set(""));
  EXPECT_FALSE(speed.is_overridden());
  EXPECT_EQ(speed.text(), "3");
  ASSERT_TRUE(speed.set("2"));
  EXPECT_EQ(Archetypes(bench->project).of(object("b").handle).speed, 2);
}

TEST_F(Tables, ProblemsStandOnTheirCells) {
  open_table("id,parent,speed,animation,key.nothing\na,b,fast,,\nb,a,101,behaviours/guard.xml,1\nc,d,,,\n");
  EXPECT_THAT(cell("a", "speed").problem, HasSubstr("'fast' is not a number"));
  EXPECT_THAT(cell("b", "speed").problem, HasSubstr("at most 100 m/s"));
  EXPECT_THAT(cell("a", "parent").problem, HasSubstr("its own parent"));
  EXPECT_THAT(cell("c", "parent").problem, HasSubstr("no archetype 'd'"));
  EXPECT_THAT(cell("b", "animation").problem, HasSubstr("not its kind of file"));
  EXPECT_THAT(cell("b", "key.nothing").problem, HasSubstr("no such key"));
  EXPECT_EQ(cell("c", "speed").problem, "");
  EXPECT_THAT(problems(), AllOf(HasSubstr("archetypes.csv:2: error: archetype 'a': it is its own parent"),
                                HasSubstr("no archetype 'd'"), HasSubstr("name an .anim file")));
}

TEST_F(Tables, ARoundTripThroughASpreadsheetChangesOnlyWhatWasEditedThere) {
  open_table(family);
  const std::string copied = table->copy(all(), true);
  ASSERT_TRUE(table->paste(replace_all(copied, "\n", "\r\n"), {}, {}));
  EXPECT_EQ(bench->history.position(), 0U);
  ASSERT_TRUE(table->paste(replace_all(copied, "xml\t\t1\t", "xml\t\t1,25\t"), {}, {}));
  EXPECT_EQ(saved(), replace_all(family, ",1,", ",1.25,"));
}

TEST_F(Tables, HeadingsChooseTheRowsAndColumnsAndAddWhatIsNew) {
  open_table("id,speed\nguard,1\n");
  ASSERT_TRUE(table->paste("Turn rate (°/s)\tID\tNotes\n\n90\togre\t\"big,\nslow\"\n45\tguard\t\n", {}, {}));
  EXPECT_EQ(saved(), "id,speed,turn_rate,notes\nguard,1,45,\nogre,,90,\"big,\nslow\"\n");
  bench->history.undo();
  EXPECT_EQ(saved(), "id,speed\nguard,1\n");
}

TEST_F(Tables, PlainCellsGoWhereTheCursorIsAndBlankOnesKeepTheirPlace) {
  open_table("id,speed\na,1\nb,1\nc,1\n");
  const RowTable::Block speeds{table->rows(), {column("speed")}};
  ASSERT_TRUE(table->paste("4\r\n\r\n6\r\n7\r\n", speeds, speeds));
  EXPECT_EQ(saved(), "id,speed\na,4\nb,\nc,6\narchetype,7\n");
  ASSERT_TRUE(table->paste("9\n", speeds, speeds));
  EXPECT_EQ(saved(), "id,speed\na,9\nb,9\nc,9\narchetype,7\n");
  EXPECT_THAT(table->paste("1\t2\n", speeds, speeds).error(), HasSubstr("2 wide"));
  EXPECT_THAT(table->paste("x\nx\n", {}, all()).error(), HasSubstr("'x' is taken"));
}

TEST_F(Tables, FillsClearsAndRenames) {
  open_table(family, R"(<agent id="a" archetype="guard"/>)");
  ASSERT_TRUE(table->fill_down({table->rows(), {column("id"), column("speed"), column("radius")}}));
  EXPECT_THAT(saved(), HasSubstr("veteran,guard,,3,0.5\nguard,,behaviours/roam.xml,3,0.5"));
  table->clear({{row("veteran")}, {column("id"), column("speed")}});
  ASSERT_TRUE(table->set(row("guard"), *column("id"), "soldier"));
  EXPECT_THAT(saved(), HasSubstr("veteran,soldier,,,0.5"));
  EXPECT_EQ(object("a")[agent_type.archetype], "soldier");
}

TEST_F(Tables, TextThatLooksLikeAFormulaStaysTextInASpreadsheet) {
  open_table("id,notes\nguard,\n");
  for (const std::string text : {"=1+1", "@home", "-x", "'=quoted"}) {
    ASSERT_TRUE(table->set(row("guard"), *column("notes"), text));
    EXPECT_EQ(saved(), "id,notes\nguard,'" + text + '\n');
    EXPECT_EQ(table->copy({table->rows(), {column("notes")}}, false), '\'' + text + '\n');
    EXPECT_EQ(read_cells('\'' + text), Cells{{text}});
  }
  EXPECT_EQ(write_cells({{"-2", "-1 0 2"}}), "-2\t-1 0 2\n");
}

}  // namespace
}  // namespace skulk
