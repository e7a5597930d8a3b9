#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QMimeData>
#include <QPushButton>
#include <QTest>
#include <QTreeWidget>

#include <gtest/gtest.h>

#include "core/assets/animation_lookup.h"
#include "editors/model/animation/preview_scene.h"
#include "editors/qt/animation/animation_pane.h"
#include "editors/qt/animation/preview_view.h"
#include "editors/qt/common/dialogs.h"
#include "tests/editors/qt/window_fixture.h"
#include "tests/support/stick_figure.h"

namespace skulk {
namespace {

class AnimationWindow : public WindowFixture {
 protected:
  static AnimationPane& pane() { return find<AnimationPane>(); }
  static const Element& member(std::string_view of, std::string_view id) {
    return pane().session.bench.project[member_named(pane().session.bench.project, pane().root, of, id)];
  }
  [[nodiscard]] std::string text_of(std::string_view path) const {
    return write_document(*bench().project.document(path), bench().project.elements());
  }

  void open_biped() {
    open();
    click_row("project-list", "biped");
    settle();
  }

  void choose_file(const QString& command, const Path& file) {
    click_menu({"Animation", command});
    wait_for_dialog();
    type(qt(file.string()));
    if (QApplication::activePopupWidget() != nullptr) press({"Esc"});
    click_button("Open");
  }

  void confirm_import() {
    wait_for(
        [] {
          return QApplication::activeModalWidget() != nullptr &&
                 dynamic_cast<FormDialog*>(QApplication::activeModalWidget()) != nullptr &&
                 find<FormDialog>().confirm->isEnabled();
        },
        "the model");
    wait_for_dialog();
    click_button("Import");
    wait_for_window();
    settle();
  }

  void search(const QString& text) {
    find("search-popup");
    type(text);
    press({"Return"});
    wait_for_window();
    settle();
  }

  static void drop_clip(const char* id, Vec2 place) {
    QMimeData data;
    data.setData(clip_mime_type, id);
    const QPoint pixel = pane().blend_canvas->pixel_of(place).toPoint();
    QDragEnterEvent enter(pixel, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(pixel, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&find("blend-canvas"), &enter);
    QApplication::sendEvent(&find("blend-canvas"), &drop);
  }

  static QPoint on_timeline(double share, int lane) {
    return {92 + qRound(share * (find("timeline").width() - 92 - 22)), 34 + 24 * lane};
  }
};

TEST_F(AnimationWindow, ImportsACharacterBlendsItAndSeesItsNotifyInPlay) {
  const ScratchFolder downloads;
  files.write_tree("<FollowRoute/>");
  downloads.write("Hero.glb", files.read("models/biped.glb"));
  open();
  choose_file("Import character…", downloads.path / "Hero.glb");
  confirm_import();
  EXPECT_EQ(pane().document.path, "animations/hero.anim");

  click_row("members", "Blends", 1);
  settle();
  drop_clip("idle", {0, 0});
  drop_clip("walk", {2.5F, 0});
  settle();
  EXPECT_THAT(find<QLabel>("foot-slide").text().toStdString(),
              HasSubstr("at 1.50 m/s forward. Where it is in move, they slide 1.00 m/s"));
  click_tool("plant-feet");
  click_menu({"Animation", "Add clip to blend…"});
  search("run");
  BlendCanvas& canvas = *pane().blend_canvas;
  drag(canvas, canvas.pixel_of({5, 0.5F}).toPoint(), canvas.pixel_of({2.75F, 0.5F}).toPoint());
  const MotionDef& blend = *pane().session.motion();
  EXPECT_NEAR(blend.space.weights_at(pane().session.routine().cursor_of(blend)).of(2), 0.5F, 0.03F);
  settle();
  save_screenshot("blend");

  click_row("members", "walk");
  settle();
  double_click(find("timeline"), on_timeline(0.25, 0));
  type("step");
  press({"Return"});
  drag(find("timeline"), on_timeline(0.25, 0), on_timeline(0.5, 0));
  EXPECT_THAT(text_of("animations/hero.anim"), HasSubstr(R"(<notify name="step" time="0.4"/>)"));
  click_tool("give-animation");
  search("guard");
  EXPECT_EQ(as_text(bench().problems()), "");

  click_tab("main");
  press({"F5"});
  wait_for([&] { return level().play != nullptr && level().play->recent_notify(0) == "step"; }, "the notify");
  press({"F6"});
  settle();
  click_tab("Events");
  EXPECT_FALSE(
      find<QTreeWidget>("events").findItems("passed the notify step in move", Qt::MatchExactly, 2).empty());
  const Overlay overlay = bench().level()->tools.overlay();
  EXPECT_THAT(overlay.skins, SizeIs(1));
  EXPECT_THAT(std::ranges::find(overlay.labels, "sentry", &Overlay::Label::text)->detail, HasSubstr("step"));
}

/// docs/animation-tutorial.md, as far as the patrol.
TEST_F(AnimationWindow, GoesFromAFileToAPatrolAndPicksTheClipsThatTheBrainNeeds) {
  const ScratchFolder downloads;
  downloads.write("Hero.glb", files.read("models/biped.glb"));
  files.write_tree(R"(<Sequence><PlayClip clip="slash" until="hit"/><FollowRoute/></Sequence>)");
  open();
  choose_file("Import character…", downloads.path / "Hero.glb");
  confirm_import();
  click_menu({"Animation", "Set up locomotion"});
  settle();
  EXPECT_THAT(pane().session.motion()->samples, SizeIs(6));
  click_menu({"Animation", "Give to…"});
  find("search-popup");
  type("guard");
  press({"Return"});
  wait_for_dialog();
  EXPECT_EQ(find<QComboBox>("clip-for:slash").currentText(), "attack-1");
  find<QComboBox>("clip-for:slash").setCurrentText("attack-2");
  save_screenshot("give");
  click_button("Give");
  wait_for_window();
  settle();
  EXPECT_EQ(member("clip", "slash").text("take"), "attack-2");
  EXPECT_EQ(as_text(bench().problems()), "");
}

TEST_F(AnimationWindow, TrimsAtThePlayheadAndMirrorsSeveralClipsAtOnce) {
  open_biped();
  const std::string before = text_of("animations/biped.anim");
  click_row("members", "attack-1");
  click(find("timeline"), on_timeline(0.25, -1));
  click_menu({"Animation", "Edit clip", "Trim start to playhead"});
  settle();
  EXPECT_NEAR(pane().session.seconds(), 0.6F, 0.01F);
  auto& members = find<QTreeWidget>("members");
  const QTreeWidgetItem* second = members.findItems("attack-2", Qt::MatchRecursive).at(0);
  members.scrollToItem(second);
  click(*members.viewport(), members.visualItemRect(second).center() - QPoint(30, 0), Qt::ControlModifier);
  settle();
  click_menu({"Animation", "Edit clip", "Add mirrored copy"});
  settle();
  EXPECT_TRUE(member("clip", "attack-1-mirrored")[clip_type.mirror] &&
              member("clip", "attack-2-mirrored")[clip_type.mirror]);
  save_screenshot("clip-tools");
  press({"Ctrl+Z"});
  press({"Ctrl+Z"});
  EXPECT_EQ(text_of("animations/biped.anim"), before);
  click_row("members", "walk");
  click_tab("main");
  EXPECT_TRUE(bench().selection.empty());
}

TEST_F(AnimationWindow, UntickingAJointOfANewLayerLeavesTheOthersTicked) {
  files.write("animations/biped.anim", replace_all(files.read("animations/biped.anim"), "</animation>",
                                                   "<layer id=\"fresh\"/></animation>"));
  open_biped();
  click_row("members", "fresh");
  settle();
  const auto row = [](const char* name) {
    return find<QTreeWidget>("joints").findItems(name, Qt::MatchRecursive).at(0);
  };
  row("chest")->setCheckState(0, Qt::Unchecked);
  settle();
  EXPECT_THAT((std::array{row("hips")->text(1), row("chest")->text(1), row("head")->text(1)}),
              ElementsAre("100%", "0%", "0%"));
}

TEST_F(AnimationWindow, ScrubsStepsAndDragsAWindowByItsEnds) {
  open_biped();
  click_row("members", "attack-1");
  click(find("timeline"), on_timeline(0.25, -1));
  EXPECT_FALSE(pane().session.is_playing());
  press({"."});
  press({"."});
  press({","});
  EXPECT_NEAR(pane().session.time(), 13 * step_seconds, 1e-4F);

  const Handle window = member("clip", "attack-1").children[1];
  Timeline& timeline = *pane().timeline;
  drag(timeline, timeline.box_of(window).toRect().bottomRight() - QPoint(0, 8), on_timeline(0.75, 2));
  EXPECT_NEAR(bench().project[window][window_type.length], 0.15F, 0.001F);
  drag(timeline, timeline.box_of(window).center().toPoint(), on_timeline(-0.1, 2));
  EXPECT_EQ(bench().project[window][window_type.time], 0);
  EXPECT_NEAR(bench().project[window][window_type.length], 0.15F, 0.001F);
  press({"Del"});
  EXPECT_THAT(member("clip", "attack-1").children, SizeIs(1));
  for (int step = 0; step < 3; ++step) press({"Ctrl+Z"});
  EXPECT_FALSE(bench().has_unsaved_edits());
}

TEST_F(AnimationWindow, SetsAMaskOnTheJointTree) {
  open_biped();
  click_row("members", "upper");
  settle();
  auto& joints = find<QTreeWidget>("joints");
  const QTreeWidgetItem* arm = joints.findItems("upperarm.L", Qt::MatchRecursive).at(0);
  click(*joints.viewport(),
        QPoint(
            joints.visualRect(joints.indexAt(joints.visualItemRect(arm).center()).siblingAtColumn(0)).left() +
                9,
            joints.visualItemRect(arm).center().y()));
  click_row("joints", "chest", 1);
  search("50");
  EXPECT_THAT(text_of("animations/biped.anim"), AllOf(HasSubstr(R"(<mask joint="upperarm.L" weight="0"/>)"),
                                                      HasSubstr(R"(<mask joint="chest" weight="0.5"/>)")));
  EXPECT_EQ(joints.findItems("hand.R", Qt::MatchRecursive).at(0)->text(1), "50%");
}

TEST_F(AnimationWindow, PreviewsATransitionAComparisonAndTheChart) {
  open_biped();
  click_row("members", "run");
  settle();
  click_tool("preview-transition");
  search("faint");
  drag(find("timeline"), on_timeline(0.5, 1), on_timeline(0.4, 1));
  EXPECT_NEAR(pane().session.routine().change_at, 0.4F, 0.02F);
  click_tool("compare");
  search("run quadruped");
  for (const char* id : {"show-trails", "show-onion-skin"}) click_tool(id);
  click(find("timeline"), on_timeline(0.24, -1));
  const Overlay overlay = preview_scene(pane().session).overlay;
  EXPECT_THAT(overlay.skins, SizeIs(2));
  EXPECT_THAT(overlay.shadings, SizeIs(8));
  settle();
  save_screenshot("transition");

  for (const char* id :
       {"show-trails", "show-onion-skin", "compare", "preview-slope", "preview-look", "run-director"})
    click_tool(id);
  find("slider:sneaking").setFocus();
  press({"PgUp"});
  wait_for([] { return pane().session.chart()->status() == "Sneaking"; }, "the chart");
  click_tool("open-director");
  settle();
  EXPECT_EQ(window->workspace()->panes->active()->document.path, "animations/biped.scxml");
}

TEST_F(AnimationWindow, ImportsClipsForAnotherSkeletonAndCorrectsTheBoneMap) {
  const ScratchFolder downloads;
  StickFigure().turn("mixamo.com", "thigh.L", 1, {{}, {-90, 0, 0}}).write(downloads, "kick.gltf");
  open_biped();
  choose_file("Import clips…", downloads.path / "kick.gltf");
  confirm_import();
  EXPECT_EQ(member("clip", "kick")[clip_type.take], "mixamo.com");
  click_row("joints", "thigh.R", 1);
  search("thigh.L");
  EXPECT_THAT(text_of("animations/biped.anim"), HasSubstr(R"(<bone joint="thigh.R" from="thigh.L"/>)"));
  EXPECT_EQ(as_text(bench().problems()), "");
}

TEST_F(AnimationWindow, WalksTheCourseAndReadsOutItsSlide) {
  open_biped();
  click_tool("walk-course");
  pane().session.set_playing(false);
  click(find("timeline"), on_timeline(0.155, -1));
  settle();
  EXPECT_THAT(find<QLabel>("foot-slide").text().toStdString(), HasMatch("Slide 0\\.[0-9] cm a footfall"));
  EXPECT_GT(pane().session.lap()->at(pane().session.time()).height, 0.3);
  save_screenshot("course");
  click_row("members", "walk");
  EXPECT_EQ(pane().session.lap(), nullptr);
}

TEST_F(AnimationWindow, CountsInFrames) {
  open_biped();
  click_row("members", "walk");
  choose("timeline-units", "30 fps");
  click(find("timeline"), on_timeline(0.51, -1));
  press({"."});
  EXPECT_NEAR(pane().timeline->playhead(), 13.0 / 30, 1e-4);
}

TEST_F(AnimationWindow, HoldsAModelAndPlacesItWithTheGizmo) {
  const ScratchFolder downloads;
  downloads.write("Banner.obj", "v 0 0 0\nv 0 0.9 0\nv 0 0.9 0.4\nf 1 2 3\nf 3 2 1\n");
  open_biped();
  choose_file("Hold a model…", downloads.path / "Banner.obj");
  confirm_import();
  EXPECT_THAT(text_of("tables/archetypes.csv"), HasSubstr("+banner"));
  pane().session.set_playing(false);
  settle();
  const Gizmo gizmo = find<PreviewView>().gizmo().value();
  const auto pixel_along = [&](float metres) {
    return qt(gizmo.camera.project(gizmo.origin + gizmo.axes[1] * metres).value()).toPoint();
  };
  drag(find("preview"), pixel_along(gizmo.length / 2), pixel_along(gizmo.length / 2 + 0.2F));
  settle();
  EXPECT_THAT(member("socket", "banner")[socket_type.offset], IsNear(Vec3(0, 0.2F, 0), 0.02F));
  save_screenshot("held");
  press({"Ctrl+Z"});
  EXPECT_EQ(member("socket", "banner")[socket_type.offset], Vec3(0));
  EXPECT_EQ(as_text(bench().problems()), "");
}

TEST_F(AnimationWindow, ShowsASourceBesideTheCharacterAndTurnsItsRestPose) {
  const ScratchFolder downloads;
  StickFigure::person().turn("kick", "thigh.L", 1, {{}, {-90, 0, 0}}).write(downloads, "kick.gltf");
  open_biped();
  choose_file("Import clips…", downloads.path / "kick.gltf");
  confirm_import();
  click_tool("show-rest-poses");
  click_row("joints", "upperarm.L");
  settle();
  const Gizmo gizmo = find<PreviewView>().gizmo().value();
  const auto pixel_round = [&](float degrees) {
    const Vec3 spoke = rotation_matrix({0, 0, degrees}) * Vec3(0.85F * gizmo.length, 0, 0);
    return qt(gizmo.camera.project(gizmo.origin + spoke).value()).toPoint();
  };
  drag(find("preview"), pixel_round(45), pixel_round(75), Qt::ControlModifier);
  settle();
  EXPECT_THAT(text_of("animations/biped.anim"), HasSubstr(R"(<rest joint="upperarm.L" rotation="0 0 30"/>)"));
  save_screenshot("retarget");
}

TEST_F(AnimationWindow, TheBlendFollowsTheWatchedAgentUntilASliderIsTaken) {
  files.write_tree("<FollowRoute/>");
  open(
      R"(<route id="r"><point position="-15 0 0"/><point position="15 0 0"/></route><agent id="a" archetype="guard" position="-15 0 0" route="r"/>)");
  bench().selection.set({object("a").handle});
  press({"F10"});
  bench().level()->play.skip(steps_in(3));
  click_row("project-list", "biped");
  wait_for([] { return pane().session.live().has_value(); }, "the live preview");
  EXPECT_GT(pane().session.routine().parameters[0], 1);
  find("blend-canvas");
  settle();
  save_screenshot("live");
  click(find("slider:forward"));
  press({"End"});
  EXPECT_FALSE(pane().session.live());
}

TEST_F(AnimationWindow, APausedPreviewFollowsAnAgentThatComesToBeWatched) {
  open(R"(<agent id="a" archetype="guard"/>)");
  click_row("project-list", "biped");
  pane().session.set_playing(false);
  click_row("project-list", "main");
  bench().selection.set({object("a").handle});
  press({"F10"});
  click_row("project-list", "biped");
  wait_for([] { return pane().session.live().has_value(); }, "the live preview");
  EXPECT_TRUE(pane().session.is_playing());
}

TEST_F(AnimationWindow, SaysThatAModelHasNoSkeleton) {
  StickFigure statue;
  statue.has_skin = false;
  statue.write(files, "statue.gltf");
  open();
  choose_file("Import character…", files.path / "statue.gltf");
  wait_for(
      [] {
        return std::ranges::any_of(find<FormDialog>().findChildren<QLabel*>(), [](const QLabel* label) {
          return label->text().contains("has no skeleton");
        });
      },
      "the message");
  EXPECT_FALSE(find<FormDialog>().confirm->isEnabled());
  press({"Esc"});
}

}  // namespace
}  // namespace skulk
