#include <numeric>

#include <gtest/gtest.h>

#include "editors/compiler/brains/tree_conversion.h"
#include "editors/model/chart/chart_layout.h"
#include "editors/model/tree/tree_layout.h"
#include "tests/support/brains.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

constexpr auto typed_keys =
    "<TreeNodesModel><SubTree ID='Main'><inout_port name='spot' type='Vec3' default='0 0 0'/><inout_port "
    "name='alarm' type='int' default='0'/></SubTree></TreeNodesModel>";

TEST(BehaviourCheck, WarnsOfWhatBehaviorTreeCppWouldNotLoad) {
  const auto file = [](std::string_view id, std::string_view nodes, std::string_view ports = "") {
    return fmt::format(
        "<root BTCPP_format='4'><BehaviorTree ID='{}'>{}</BehaviorTree><BehaviorTree "
        "ID='Sub'><AlwaysSuccess/>"
        "</BehaviorTree><TreeNodesModel><SubTree ID='Sub'>{}</SubTree></TreeNodesModel></root>",
        id, nodes, ports);
  };
  for (const std::string& text :
       {file("Two words", "<AlwaysSuccess/>"), file("Root", "<AlwaysSuccess/>"),
        file("Sleep", "<AlwaysSuccess/>"),
        file("Main", "<Sequence><SubTree ID='Sub' name='a'/><SubTree ID='Sub' name='a'/></Sequence>"),
        file("Main", "<SubTree ID='Sub'/>", "<input_port name='goal'/>"), file("Main", "<Sleep msec='+5'/>")})
    EXPECT_THAT(problems_of("t.xml", text), HasSubstr("BehaviorTree.CPP would not load")) << text;
  EXPECT_THAT(
      problems_of("t.xml", file("Main", "<SubTree ID='Sub'/>", "<input_port name='goal' default='1'/>")),
      Not(HasSubstr("BehaviorTree.CPP")));
}

TEST(BehaviourCheck, NamesEachFaultOfATree) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"<Sequense><Sleep msec='1'/></Sequense>", "did you mean 'Sequence'"},
      {"<Sleep msec='1' mesc='1'/>", "no port 'mesc'"},
      {"<ScriptCondition code='alram > 1'/>", "nothing creates the key 'alram'; did you mean 'alarm'"},
      {"<Sleep msec='{spot}'/>", "holds a vector, and a number is needed"},
      {"<Script code='alarm = vec(1, 2, 3)'/>", "needs a number"},
      {"<IfThenElse><AlwaysSuccess/></IfThenElse>", "takes 2 or 3 children, and has 1"},
      {"<Parallel success_count='3'><AlwaysSuccess/></Parallel>", "success_count is 3"},
      {"<Fallback><Sequence><Sleep msec='1'/></Sequence><Wander/></Fallback>",
       "Wander: it can never run, because Sequence before it never fails"},
      {"<Sequence><Repeat num_cycles='-1'><Wander/></Repeat><Wander/></Sequence>", "never succeeds"},
      {"<SubTree ID='Main'/>", "calls itself, by Main → Main"},
      {"<Fallback><When if='alarm' abort='both'><Wander/></When></Fallback>", "directly under a Priority"},
      {"<SubTree ID='Man'/>", "there is no tree 'Man'"},
      {"<Script code='{alarm}'/>", "must know this before Play"}};
  for (const auto& [nodes, message] : cases)
    EXPECT_THAT(problems_of("t.xml", tree_file(nodes, typed_keys)),
                AllOf(HasSubstr("t.xml:3: "), HasSubstr(message)))
        << nodes;
  EXPECT_EQ(
      problems_of(
          "t.xml",
          tree_file("<Fallback><Sleep msec='{alarm}' _skipIf='alarm'/><MoveTo target='{spot}'/></Fallback>",
                    typed_keys)),
      "");
}

TEST(BehaviourCheck, NamesEachFaultOfAChart) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"<state id='idle'><transition event='e' target='idel'/></state>", "did you mean 'idle'"},
      {"<state id='a'/><state id='b'/>", "state 'b': it can never be reached"},
      {"<state id='a'><transition event='hear'/><transition event='hear.step'/></state>", "shadowed"},
      {"<state id='a'><onentry><raise event='alram'/></onentry><transition event='alarm'/></state>",
       "no transition hears the event 'alram'; did you mean 'alarm'"},
      {"<state id='a'><transition event='done.invoke.a'/></state>", "nothing raises the event"},
      {"<state id='a'><transition event='e' cond=\"In('z')\"/></state>", "no state 'z'"},
      {"<state id='a'><state id='a'/></state>", "duplicate"},
      {"<state id='a' initial='b'><state id='c'/></state><state id='b'/>", "must lead to a state inside"},
      {"<state id='a'><transition event='e' target='a b'/></state><state id='b'/>",
       "cannot be active together"},
      {"<state id='a'><onentry><send event='e' delay='soon'/></onentry></state>", "is not a time"},
      {"<state id='a'><onentry><foreach array='x'/></onentry></state>", "cannot run it"},
      {"<state id='a'><invoke type='behaviortree' src='no.xml'/></state>", "no tree file"}};
  for (const auto& [states, message] : cases)
    EXPECT_THAT(problems_of("c.scxml", chart_file(states)),
                AllOf(HasSubstr("c.scxml:2: "), HasSubstr(message)))
        << states;
}

TEST(BehaviourCheck, FollowsIncludesAndReportsTheirCycle) {
  const ScratchFolder folder;
  folder.write("a.xml", tree_file("<SubTree ID='Far'/>", "<include path='sub/b.xml'/>"));
  folder.write("sub/b.xml", "<root BTCPP_format='4'><BehaviorTree ID='Far'><Step/></BehaviorTree></root>");
  EXPECT_EQ(run_program("skulk", {"dry-run", "--stub", "Step=RS", folder.path / "a.xml", "--ticks", "2"}).out,
            "R Step:R\nS Step:S\n");
  folder.write("sub/b.xml",
               "<root BTCPP_format='4'><include path='../a.xml'/><BehaviorTree "
               "ID='Far'><Step/></BehaviorTree></root>");
  EXPECT_THAT(run_program("skulk", {"check", folder.path / "a.xml"}).errors,
              HasSubstr("includes this file in turn"));
}

TEST(BehaviourCheck, RefusesSubtreesThatMultiplyWithoutBound) {
  std::string trees = "<BehaviorTree ID='T40'><AlwaysSuccess/></BehaviorTree>";
  for (int i = 0; i < 40; ++i)
    trees += fmt::format(
        "<BehaviorTree ID='T{0}'><Sequence><SubTree ID='T{1}'/><SubTree "
        "ID='T{1}'/></Sequence></BehaviorTree>",
        i, i + 1);
  EXPECT_THAT(problems_of("t.xml", tree_file("<SubTree ID='T0'/>", trees)),
              HasSubstr("more than 100000 nodes"));
}

TEST(DryRunCommand, RefusesWrongUsage) {
  const ScratchFolder folder;
  folder.write("t.xml", tree_file("<A/>"));
  const std::string file = (folder.path / "t.xml").string();
  for (const std::vector<Word>& arguments : {std::vector<Word>{"dry-run", file},
                                             {"dry-run", file, "--ticks", "1", "--stub", "A=X"},
                                             {"dry-run", file, "--ticks", "1", "--stub", "A"},
                                             {"dry-run", file, "--events", "a"}})
    EXPECT_EQ(run_program("skulk", arguments).status, 2);
}

TEST(Conversion, RewritesVersion3OnRequestOnly) {
  const ScratchFolder folder;
  const std::string old =
      R"(<root main_tree_to_execute="M"><BehaviorTree ID="M"><SequenceStar><SetBlackboard output_key="k" value="2"/><SubTree ID="S" in="k"/></SequenceStar></BehaviorTree>
<BehaviorTree ID="S"><BlackboardCheckInt value_A="{in}" value_B="2" return_on_mismatch="FAILURE"><Parallel success_threshold="1"><A/></Parallel></BlackboardCheckInt></BehaviorTree></root>)";
  folder.write("t.xml", old);
  run_program("skulk", {"format", folder.path / "t.xml"});
  EXPECT_EQ(folder.read("t.xml"), old);
  EXPECT_EQ(run_program("skulk", {"convert", folder.path / "t.xml"}).status, 0);
  EXPECT_THAT(ticks_of(folder.read("t.xml"), {{"A", "S"}}, 2), ElementsAre("R", "S A:S"));
}

std::size_t differing_lines(const std::string& a, const std::string& b) {
  const auto left = split(a, "\n");
  const auto right = split(b, "\n");
  return left.size() != right.size()
             ? left.size()
             : static_cast<std::size_t>(std::inner_product(left.begin(), left.end(), right.begin(), 0,
                                                           std::plus(), std::not_equal_to()));
}

TEST(OtherToolsFiles, OpenLayOutAndKeepTheirBytes) {
  SKIP_WITHOUT_TEST_DATA();
  const NodeLibrary library;
  for (const char* folder : {"trees", "charts"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test_data(folder))) {
      const auto kind = document_kind(entry.path().string());
      if (!kind) continue;
      SCOPED_TRACE(entry.path());
      Project project(entry.path().parent_path(), library.declarations());
      const Document& file = project.open(entry.path().filename().string(), *kind);
      ASSERT_FALSE(file.error);
      EXPECT_EQ(write_document(file, project.elements()), file.saved);
      std::vector<Rect> apart;
      if (kind == DocumentKind::chart) {
        const ChartLayout layout(project, file.root());
        for (const Arrow& arrow : layout.edges()) apart.push_back(arrow.label);
      } else if (const auto tree = main_tree(project, file.root())) {
        const TreeLayout layout(project, *tree);
        for (const Card& card : layout.cards()) apart.push_back(card.box);
      }
      for (const Rect& one : apart)
        EXPECT_LE(std::ranges::count_if(apart, [&](const Rect& other) { return one.overlaps(other); }), 1);
      History(project).apply("", [&](Transaction& edit) {
        edit.set_text(project.elements().subtree(file.root()).back(), "name", "edited");
      });
      EXPECT_EQ(differing_lines(write_document(file, project.elements()), *file.saved), 1);
    }
  }
}

}  // namespace
}  // namespace skulk
