#include "editors/model/chart/chart_controller.h"

#include <fstream>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "editors/model/commands/selection_commands.h"
#include "tests/support/brains.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

class ChartEditing : public LevelFixture {
 protected:
  static constexpr auto path = "behaviours/chart.scxml";

  void SetUp() override {
    files.write(path, chart_file("<state id='Outer' initial='B'>\n<state id='A'>\n<transition event='go' "
                                 "target='B'/>\n<transition event='quit' target='C'/>\n</state>\n<state "
                                 "id='B'/>\n</state>\n<state id='C'/>"));
    open();
    controller.emplace(bench->project, bench->history, bench->selection,
                       bench->project.document(path)->root());
  }

  [[nodiscard]] const StateShape& shape(std::string_view id) const {
    return *std::ranges::find(controller->layout().states(), id, &StateShape::title);
  }
  [[nodiscard]] Vec2 title(std::string_view id) const { return shape(id).box.min + Vec2(40, 14); }
  [[nodiscard]] std::vector<std::string> arrows() const {
    std::vector<std::string> found;
    for (const Arrow& arrow : controller->layout().edges())
      found.push_back(controller->layout()[arrow.from].title + controller->layout()[arrow.to].title);
    return found;
  }
  void pull(Vec2 from, Vec2 to) {
    controller->press(from, false);
    for (const float share : {0.5F, 1.0F}) controller->move(glm::mix(from, to, share));
    controller->release();
  }

  std::optional<ChartController> controller;
};

TEST_F(ChartEditing, MovingAStateLeavesTheOthersAndIsThenALineOfTheFile) {
  const Rect other = shape("A").box;
  const Rect before = shape("C").box;
  pull(title("C"), title("C") + Vec2(200, 300));
  EXPECT_LE(glm::distance(shape("C").box.min, before.min + Vec2(200, 300)), 8);
  EXPECT_EQ(shape("A").box, other);
  pull(title("Outer"), title("Outer") - Vec2(0, 100));
  EXPECT_LT(shape("A").box.min.y, other.min.y - 90);
  EXPECT_THAT(bench->history.steps().back().changes, SizeIs(1));
  EXPECT_EQ(bench->history.position(), 2);
}

TEST_F(ChartEditing, EscapeCancelsAMove) {
  controller->press(title("C"), false);
  controller->move(title("C") + Vec2(90));
  EXPECT_TRUE(controller->cancel());
  EXPECT_FALSE(bench->has_unsaved_edits());
}

TEST_F(ChartEditing, DraggingOutAndInChangesTheParent) {
  pull(title("B"), shape("Outer").box.max + Vec2(0, 300));
  EXPECT_EQ(shape("B").parent, controller->chart);
  EXPECT_THAT(text_of(path), Not(HasSubstr("initial=")));
  pull(title("C"), shape("Outer").box.max - Vec2(20));
  EXPECT_EQ(shape("C").parent, shape("Outer").element);
  EXPECT_TRUE(shape("Outer").box.contains(shape("C").box));
}

TEST_F(ChartEditing, ResizesButNeverCutsAChildOff) {
  const Vec2 size = shape("Outer").box.size();
  pull(shape("Outer").box.max, shape("Outer").box.max + Vec2(0, 200));
  EXPECT_NEAR(shape("Outer").box.size().y, size.y + 200, 6);
  pull(shape("Outer").box.max, shape("Outer").box.min);
  EXPECT_TRUE(shape("Outer").box.contains(shape("A").box.joined(shape("B").box)));
}

TEST_F(ChartEditing, DrawsRetargetsAndReordersTransitions) {
  const auto outline = [&](std::string_view id) {
    return Vec2(shape(id).box.min.x + 25, shape(id).box.max.y);
  };
  pull(outline("C"), title("A"));
  EXPECT_THAT(arrows(), ElementsAre("AB", "AC", "CA"));
  pull(controller->layout().edges().back().points.back(), title("Outer"));
  EXPECT_THAT(arrows(), ElementsAre("AB", "AC", "COuter"));
  pull(outline("C"), outline("C") + Vec2(0, 500));
  bench->history.apply("", [&](Transaction& edit) { shift_among_its_kind(edit, selected().handle, -1); });
  EXPECT_THAT(arrows(), ElementsAre("AB", "AC", "CState", "COuter"));
}

TEST_F(ChartEditing, DeletingAStateTakesItsTransitions) {
  bench->selection.set({shape("B").element});
  delete_selection(*bench);
  settle();
  EXPECT_THAT(arrows(), ElementsAre("AC"));
  EXPECT_EQ(problems(), "");
}

TEST_F(ChartEditing, ACopyGetsNewIdsAndItsOwnTransitions) {
  bench->selection.set({shape("Outer").element});
  ASSERT_TRUE(controller->paste(copy_selection(*bench)));
  EXPECT_THAT(arrows(), ElementsAre("AB", "AC", "A2B2", "A2C"));
  EXPECT_TRUE(shape("B2").is_initial);
}

TEST_F(ChartEditing, AScriptIsItsElementsText) {
  bench->history.apply("", [&](Transaction& edit) {
    edit.set(add_action(edit, shape("C").element, &on_entry_type, chart_script_type), chart_script_type.code,
             "x := 1 < 2 && 'a' > ']]>'");
  });
  EXPECT_THAT(text_of(path), HasSubstr("<script>x := 1 &lt; 2 &amp;&amp; 'a' &gt; ']]&gt;'</script>"));
  EXPECT_THAT(shape("C").lines, ElementsAre("entry / x := 1 < 2 && 'a' > ']]>'"));
}

TEST(ChartLayouts, KeepQtCreatorsPlaces) {
  SKIP_WITHOUT_TEST_DATA();
  Project project(test_data("charts/qt-creator/tests/scxml"), {});
  const ChartLayout layout(project, project.open("parallel.scxml", DocumentKind::chart).root());
  const Rect box = std::ranges::find(layout.states(), "p2_s2", &StateShape::title)->box;
  EXPECT_LT(glm::distance(box.min, Vec2(554.18, 656.44)), 0.1);
  EXPECT_LT(glm::distance(box.size(), Vec2(120, 100)), 0.1);
}

TEST(ChartLayouts, KeepLabelsApartAndLinesOffOtherStates) {
  SKIP_WITHOUT_TEST_DATA();
  std::ifstream recordings(test_data("charts/steps.jsonl"));
  const ScratchFolder folder;
  std::size_t arrows = 0;
  std::size_t through_states = 0;
  for (std::string line; std::getline(recordings, line);) {
    folder.write("c.scxml", std::string(nlohmann::json::parse(line)["xml"]));
    Project project(folder.path, {});
    const ChartLayout layout(project, project.open("c.scxml", DocumentKind::chart).root());
    for (const Arrow& arrow : layout.edges()) {
      ++arrows;
      for (const Arrow& other : layout.edges())
        EXPECT_TRUE(&arrow == &other || !arrow.label.overlaps(other.label));
      for (const StateShape& state : layout.states()) {
        if (state.has_children) continue;
        EXPECT_FALSE(state.box.overlaps(arrow.label));
        for (std::size_t i = 1; i < arrow.points.size(); ++i)
          through_states +=
              state.box.grown(-1).overlaps(Rect::between(arrow.points[i - 1], arrow.points[i])) ? 1 : 0;
      }
    }
  }
  EXPECT_LT(through_states, arrows / 200);
}

}  // namespace
}  // namespace skulk
