#include "editors/workbench/tree/tree_controller.h"

#include <fmt/format.h>

#include "editors/workbench/selection_commands.h"
#include "editors/workbench/tree/tree_layout.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

class TreeEditing : public LevelFixture {
 protected:
  void SetUp() override {
    files.write_tree(
        R"(<Fallback name="top"><Sequence name="left"><Sleep name="a" msec="1"/><Sleep name="b" msec="1"/></Sequence><Sleep name="c" msec="1"/></Fallback>)");
    open();
    controller.emplace(bench->project, bench->history, bench->selection,
                       main_tree(bench->project, bench->project.document(guard_tree)->root()).value());
  }

  [[nodiscard]] Vec2 card(std::string_view name) const {
    return std::ranges::find(controller->layout(), name,
                             [&](const auto& entry) { return bench->project[entry.first].text("name"); })
        ->second;
  }
  [[nodiscard]] std::string shape(Handle node) const {
    const Element& element = bench->project[node];
    std::vector<std::string> children;
    for (const Handle child : element.children) children.push_back(shape(child));
    return std::string(element.text("name").value_or(element.tag)) +
           (children.empty() ? "" : fmt::format("({})", fmt::join(children, " ")));
  }
  [[nodiscard]] std::string shape() const { return shape(bench->project[controller->tree].children.at(0)); }
  std::optional<Slot> pull(Vec2 from, Vec2 to) {
    controller->press(from, false);
    controller->move(to);
    return controller->release();
  }

  static constexpr Vec2 to_connector{0, node_card_size.y / 2};
  std::optional<TreeController> controller;
};

TEST_F(TreeEditing, CardsNeverOverlapAndAParentIsCentred) {
  EXPECT_GE(card("b").x - card("a").x, node_card_size.x);
  EXPECT_GE(card("c").x - card("left").x, node_card_size.x);
  EXPECT_EQ(card("left").x, (card("a").x + card("b").x) / 2);
}

TEST_F(TreeEditing, DraggingReordersAndReparents) {
  pull(card("b"), card("a") - Vec2(80, 0));
  EXPECT_EQ(shape(), "top(left(b a) c)");
  pull(card("c"), card("left"));
  EXPECT_EQ(shape(), "top(left(b a c))");
  EXPECT_EQ(bench->history.position(), 2);
}

TEST_F(TreeEditing, AConnectorAdoptsANodeButNeverAnAncestor) {
  pull(card("left") + to_connector, card("top"));
  EXPECT_EQ(shape(), "top(left(a b) c)");
  pull(card("top") + to_connector, card("a"));
  EXPECT_EQ(shape(), "top(a left(b) c)");
}

TEST_F(TreeEditing, AConnectorLetGoOverNothingOffersASlot) {
  controller->add(*bench->library.find("LookAround"),
                  pull(card("top") + to_connector, card("c") + Vec2(400, 0)).value());
  EXPECT_EQ(shape(), "top(left(a b) c LookAround)");
}

TEST_F(TreeEditing, ADecoratorWrapsAndDeletingItUnwraps) {
  pull(card("c"), card("c"));
  controller->add(*bench->library.find("Repeat"));
  EXPECT_EQ(shape(), "top(left(a b) Repeat(c))");
  EXPECT_EQ(problems(), "");
  delete_selection(*bench);
  EXPECT_EQ(shape(), "top(left(a b) c)");
}

TEST_F(TreeEditing, TheKeyboardWalksAndShifts) {
  for (const glm::ivec2 step : {glm::ivec2(0, 1), {0, 1}, {0, 1}, {1, 0}}) controller->walk(step);
  controller->shift_selected(-1);
  EXPECT_EQ(shape(), "top(c left(a b))");
}

}  // namespace
}  // namespace skulk
