#include "editors/model/tree/tree_controller.h"

#include <fmt/format.h>

#include "editors/compiler/project/node_text.h"
#include "editors/model/commands/selection_commands.h"
#include "editors/model/tree/tree_layout.h"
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

  [[nodiscard]] const Card& named(std::string_view name) const {
    return *std::ranges::find(controller->layout().cards(), name, &Card::label);
  }
  [[nodiscard]] Vec2 card(std::string_view name) const { return named(name).box.centre(); }
  [[nodiscard]] Vec2 connector(std::string_view name) const {
    return controller->layout().outlet(named(name));
  }
  [[nodiscard]] const NodeType& type(std::string_view tag) const { return *bench->library.find(tag); }
  void select_nodes(std::initializer_list<std::string_view> names) const {
    std::vector<Handle> nodes;
    for (const std::string_view name : names) nodes.push_back(named(name).node);
    bench->selection.set(nodes);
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

  std::optional<TreeController> controller;
};

TEST_F(TreeEditing, CardsNeverOverlapAndAParentIsCentred) {
  EXPECT_GE(card("b").x - card("a").x, TreeLayout::card_width);
  EXPECT_GE(card("c").x - card("left").x, TreeLayout::card_width);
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
  pull(connector("left"), card("top"));
  EXPECT_EQ(shape(), "top(left(a b) c)");
  pull(connector("top"), card("a"));
  EXPECT_EQ(shape(), "top(a left(b) c)");
}

TEST_F(TreeEditing, AConnectorLetGoOverNothingOffersASlot) {
  controller->add(*bench->library.find("LookAround"),
                  pull(connector("top"), card("c") + Vec2(400, 0)).value());
  EXPECT_EQ(shape(), "top(left(a b) c LookAround)");
}

TEST_F(TreeEditing, ADecoratorWrapsAndDeletingItUnwraps) {
  pull(card("c"), card("c"));
  controller->add(*bench->library.find("Repeat"));
  EXPECT_EQ(shape(), "top(left(a b) Repeat(c))");
  EXPECT_THAT(problems(), Not(HasSubstr("error")));
  delete_selection(*bench);
  EXPECT_EQ(shape(), "top(left(a b) c)");
}

TEST_F(TreeEditing, TheKeyboardWalksAndShifts) {
  for (const glm::ivec2 step : {glm::ivec2(0, 1), {0, 1}, {0, 1}, {1, 0}}) controller->walk(step);
  controller->shift_selected(-1);
  EXPECT_EQ(shape(), "top(c left(a b))");
}

TEST_F(TreeEditing, TheKeyboardReparents) {
  select_nodes({"c"});
  controller->indent_selected();
  EXPECT_EQ(shape(), "top(left(a b c))");
  select_nodes({"a"});
  controller->outdent_selected();
  EXPECT_EQ(shape(), "top(left(b c) a)");
}

TEST_F(TreeEditing, WrapsReplacesAndDisables) {
  // A breakpoint can take the selection while a popup is open.
  select_nodes({});
  EXPECT_THAT(controller->replace_selected(type("Priority")).error(), HasSubstr("no node is selected"));
  EXPECT_THAT(controller->extract_selected("part").error(), HasSubstr("no node is selected"));
  select_nodes({"b", "a"});
  controller->wrap_selected(type("Parallel"));
  ASSERT_TRUE(controller->replace_selected(type("Priority")));
  EXPECT_FALSE(controller->replace_selected(type("Inverter")));
  EXPECT_EQ(shape(), "top(left(Priority(a b)) c)");
  EXPECT_THAT(text_of(guard_tree), HasSubstr(R"(<Control ID="Priority"/>)"));
  const std::string before = text_of(guard_tree);
  controller->toggle_disabled();
  EXPECT_TRUE(named("a").is_disabled);
  controller->toggle_disabled();
  EXPECT_EQ(text_of(guard_tree), before);
}

TEST_F(TreeEditing, ANodeDroppedOnALinkGoesBetweenItsEnds) {
  const auto link_above = [&](std::string_view name) {
    return controller->layout().inlet(named(name)) - Vec2(0, 12);
  };
  controller->drag_in(link_above("c"), NodeKind::decorator);
  controller->drop(type("Inverter"));
  EXPECT_EQ(shape(), "top(left(a b) Inverter(c))");
  pull(controller->layout()[selected().handle].box.centre(), link_above("b"));
  EXPECT_EQ(shape(), "top(left(a Inverter(b)) c)");
}

TEST_F(TreeEditing, CopiesAndPastesAsXml) {
  select_nodes({"left"});
  const std::string text = copy_selection(*bench);
  EXPECT_THAT(text, testing::StartsWith("<Sequence name=\"left\">\n"));
  select_nodes({"c"});
  ASSERT_TRUE(controller->paste(text));
  EXPECT_FALSE(controller->paste("<Sequence"));
  EXPECT_EQ(shape(), "top(left(a b) c left(a b))");
}

TEST_F(TreeEditing, ExtractsASubtreeThatStillRuns) {
  select_nodes({"left"});
  EXPECT_FALSE(controller->extract_selected("Sequence"));
  ASSERT_TRUE(controller->extract_selected("Nap"));
  EXPECT_EQ(shape(), "top(SubTree c)");
  EXPECT_EQ(shape(tree_run_by(bench->project, selected().handle)), "BehaviorTree(left(a b))");
  play_for(0.1);
  EXPECT_EQ(node_title(bench->project[play().session()->running_leaf(0)]), "a");
}

TEST_F(TreeEditing, CollapsesTurnsAndNumbers) {
  controller->show_at_most(4);
  EXPECT_THAT(controller->layout().cards(), SizeIs(4));
  controller->show_at_most(6);
  controller->toggle_collapsed(named("left").node);
  EXPECT_EQ(named("left").hidden, 2);
  EXPECT_EQ(named("c").order, 5);
  controller->set_direction(TreeDirection::right);
  EXPECT_EQ(card("left").x, card("c").x);
  EXPECT_GT(card("c").y, card("left").y);
}

TEST_F(TreeEditing, AWhenShowsWhatItCanAbortAndNodesReadAsSentences) {
  select_nodes({"top"});
  ASSERT_TRUE(controller->replace_selected(type("Priority")));
  ASSERT_TRUE(
      controller->paste("<When if='x' abort='both'><MoveTo target='{last_seen}' pace='2'/></When><Sleep "
                        "name='d' msec='1500'/>"));
  const Handle when = bench->selection.handles().front();
  bench->selection.set({when});
  EXPECT_THAT(controller->abortable(), ElementsAre(bench->project[when].children[0], named("d").node));
  EXPECT_EQ(sentence_of(bench->project, bench->project[when].children[0]), "Move to last seen, at 2× speed");
  EXPECT_EQ(named("d").sentence, "Wait 1.5 s");
}

}  // namespace
}  // namespace skulk
