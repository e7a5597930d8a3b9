#include <QLabel>
#include <QSlider>
#include <QTreeWidget>

#include "editors/qt/analysis/stack_plot.h"
#include "tests/editors/qt/window_fixture.h"
#include "tests/support/sample_copy.h"

namespace skulk {

namespace {

class HordeWindow : public WindowFixture {
 protected:
  void SetUp() override {
    WindowFixture::SetUp();
    copy_sample("horde", files);
    open();
    press({"F10"});
    settle();
  }
  [[nodiscard]] PlayControl& play() const { return bench().level()->play; }
  [[nodiscard]] Index rats() const { return play().session()->world().state().spawners[0].living; }
  void play_for(double seconds) {
    play().skip(steps_in(seconds));
    settle();
  }
};

TEST_F(HordeWindow, TheSliderSetsTheNumberOfRatsInOneUndoStep) {
  play_for(5);
  EXPECT_EQ(rats(), 3000);
  level().camera.look_from({16, 22, 36}, {0, 0, 6});
  level().view_changed();
  settle();
  save_screenshot("horde");
  click_row("outliner", "sewers");
  auto& slider = find<QSlider>("wave:1:slider");
  const auto knob = [&] {
    return QPoint(6 + (slider.width() - 12) * slider.value() / slider.maximum(), slider.height() / 2);
  };
  drag(slider, knob(), {slider.width() + 20, 5});
  settle();
  play_for(1);
  EXPECT_EQ(rats(), 10'000);
  save_screenshot("horde-most");

  const QPoint held = knob();
  QTest::mousePress(&slider, Qt::LeftButton, {}, held);
  QTest::mouseMove(&slider, held - QPoint(40, 0));
  EXPECT_TRUE(bench().history.previewing());
  press({"Escape"});
  QTest::mouseRelease(&slider, Qt::LeftButton, {}, held - QPoint(40, 0));
  settle();
  EXPECT_EQ(slider.value(), slider.maximum());
  EXPECT_EQ(rats(), 10'000);

  press({"Ctrl+Z"});
  settle();
  EXPECT_EQ(rats(), 3000);
  EXPECT_LT(slider.value(), slider.maximum());
}

TEST_F(HordeWindow, TheProfilerPlotsSystemsArchetypesAndNodes) {
  click_menu({"Ask", "Profiler"});
  play_for(8);
  auto& plot = find<StackPlot>("profile-plot");
  auto& rows = find<QTreeWidget>("profile-rows");
  wait_for([&] { return plot.breakdown().steps.size() > 80; }, "the plot");
  EXPECT_THAT(find<QLabel>("profile-summary").text().toStdString(), HasSubstr("000 agents"));
  EXPECT_EQ(rows.topLevelItem(4)->text(0), "Movement");
  level().camera.look_from({9, 7, 17}, {0, 0, 7});
  level().view_changed();
  settle();
  save_screenshot("profiler");

  click(plot, plot.pixel_of(steps_in(3), 0).toPoint() - QPoint(0, 10));
  EXPECT_NEAR(play().session()->now(), steps_in(3), 4);

  choose("profile-grouping", "By archetype");
  click_row("profile-rows", "rat");
  EXPECT_EQ(std::ranges::count_if(rows.findItems("rat", Qt::MatchExactly),
                                  [](QTreeWidgetItem* row) { return row->font(0).bold(); }),
            1);

  choose("profile-grouping", "By node");
  const auto& nodes = plot.breakdown().series;
  const auto dearest =
      std::ranges::find_if(nodes, [](const auto& each) { return each.source != Handle::none; });
  const Handle node = dearest->source;
  double_click(*rows.viewport(),
               rows.visualItemRect(rows.topLevelItem(static_cast<int>(dearest - nodes.begin()))).center());
  settle();
  EXPECT_EQ(selected().handle, node);
  EXPECT_EQ(bench().project.document_of(node).path, "behaviours/rat.xml");
}

}  // namespace

}  // namespace skulk
