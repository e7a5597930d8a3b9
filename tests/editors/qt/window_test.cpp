#include <QDir>
#include <QImageReader>
#include <QTreeWidget>
#include <QWindow>

#include "editors/qt/common/dialogs.h"
#include "editors/qt/tree/tree_canvas.h"
#include "tests/editors/qt/window_fixture.h"

namespace skulk {
namespace {

using Window = WindowFixture;

TEST_F(Window, DrawsEachSolidWhereTheMouseFindsIt) {
  open(R"(<box id="red" position="8 2 -5" size="4 4 4" colour="#ff0000"/>)");
  press({"N"});
  QTest::qWait(100);
  const QImage image = find("viewport").grab().toImage();
  const QColor top = image.pixelColor(pixel_of({8.5F, 4, -5.5F}));
  const QColor ground = image.pixelColor(pixel_of({-8.5F, 0, 5.5F}));
  EXPECT_GT(top.red(), 150);
  EXPECT_LT(top.green(), 40);
  EXPECT_NEAR(ground.red(), ground.green(), 20);
  click({8.5F, 4, -5.5F});
  EXPECT_EQ(selected().id(), "red");
}

TEST_F(Window, OrbitsPansFliesAndFrames) {
  open("<marker id='m' position='9 0 9'/>");
  QWidget& viewport = find("viewport");
  const Camera start = level().camera;
  drag(viewport, {300, 300}, {380, 300}, Qt::AltModifier);
  EXPECT_NEAR(wrap_degrees(level().camera.yaw - start.yaw), -20, 0.5);
  EXPECT_THAT(level().camera.pivot, IsNear(start.pivot, 0.0001));
  drag(viewport, {300, 300}, {380, 300}, {}, Qt::MiddleButton);
  EXPECT_GT(glm::distance(level().camera.pivot, start.pivot), 1);

  const Camera before = level().camera;
  const QPoint middle = viewport.mapTo(window.get(), viewport.rect().center());
  QTest::mouseMove(window->windowHandle(), middle);
  QTest::mousePress(window->windowHandle(), Qt::RightButton, {}, middle);
  QTest::keyPress(window->windowHandle(), Qt::Key_W);
  wait_for([&] { return glm::dot(level().camera.eye() - before.eye(), before.forward()) > 1; },
           "the camera to fly ahead");
  QTest::keyRelease(window->windowHandle(), Qt::Key_W);
  QTest::mouseRelease(window->windowHandle(), Qt::RightButton, {}, middle);

  click_row("outliner", "m");
  press({"F"});
  EXPECT_THAT(level().camera.pivot, IsNear(Vec3(9, 0, 9), 0.01));
}

TEST_F(Window, PlacesMovesAndDeletesABox) {
  open("");
  level().snapping.grid = 1;
  click_tool("add-box");
  drag({-6, 0, -6}, {6, 0, 6});
  EXPECT_EQ(selected()[box_type.size], Vec3(12, 2, 12));
  drag({3, 1, 0}, {7, 1, 0});
  EXPECT_EQ(find<QLineEdit>("position.x").text(), "4");
  press({"Del"});
  EXPECT_THAT(level().scene.shapes(), SizeIs(1));
  press({"Ctrl+Z"});
  EXPECT_EQ(selected()[box_type.position], Vec3(4, 1, 0));
}

TEST_F(Window, TheInspectorRefusesBadTextAndRenamesReferences) {
  open();
  click_row("outliner", "round");
  fill("id", "hut");
  EXPECT_THAT(find<QLabel>("error").text().toStdString(), HasSubstr("is taken"));
  fill("id", "<b>beat</b>");
  EXPECT_EQ(object("sentry")[agent_type.route], "<b>beat</b>");
}

TEST_F(Window, SaveTakesInWhatIsStillBeingTyped) {
  open();
  click_row("outliner", "hut");
  click(find("size.x"));
  type("9");
  press({"Ctrl+S"});
  EXPECT_THAT(files.read(main_level), HasSubstr("9 2 5"));
}

TEST_F(Window, AProblemLeadsToItsCause) {
  open("<agent id='lost' archetype='guard' position='90 0 0'/>");
  click_row("problems", "agent 'lost'");
  EXPECT_EQ(selected().id(), "lost");
  EXPECT_NEAR(level().camera.pivot.x, 90, 0.5);
}

TEST_F(Window, ABrokenLevelIsNamedLeftAloneAndOpenedOnceMended) {
  files.write(main_level, "<level>\n<box\n");
  open();
  EXPECT_EQ(find<QTreeWidget>("problems").topLevelItem(0)->text(1), "levels/main.level:2");
  press({"Ctrl+S"});
  EXPECT_EQ(files.read(main_level), "<level>\n<box\n");
  files.write_level(ground_box);
  click_button("Read it again");
  find("viewport");
  settle();
  EXPECT_THAT(bench().problems(), IsEmpty());
}

TEST_F(Window, ClosingAsksAboutEditsAndTheProjectIsThenRecent) {
  open();
  click_row("outliner", "hut");
  press({"Del"});
  run_command("close project");
  wait_for_dialog();
  click_button("Save");
  wait_for_window();
  click_row("recent", qt(files.path.filename().string()));
  settle();
  EXPECT_EQ(level().scene.ids().find("hut"), Handle::none);
}

TEST_F(Window, DraggingANodeReordersTheTree) {
  open();
  click_row("project-list", "guard");
  auto& canvas = find<TreeCanvas>();
  const Handle top = bench().project[canvas.controller.tree].children.at(0);
  std::vector<Handle> branches = bench().project[top].children;
  const auto card = [&](Handle node, float aside) {
    return canvas.mapFromScene(
        qt(canvas.bounds_of(node).centre() +
           canvas.controller.layout().across() * canvas.bounds_of(node).size() * aside));
  };
  drag(*canvas.viewport(), card(branches[1], 0), card(branches[0], -0.45F));
  std::swap(branches[0], branches[1]);
  EXPECT_EQ(bench().project[top].children, branches);
}

TEST_F(Window, StepsAndStops) {
  open();
  click_tool("step");
  click_tool("step");
  EXPECT_EQ(find<QLabel>("clock").text(), "0:00.03");
  click_tool("stop");
  EXPECT_EQ(level().play, nullptr);
  EXPECT_FALSE(window->isWindowModified());
}

// A laptop's 1920 x 1080 at 150%, less the title bar and the taskbar.
TEST_F(Window, FitsASmallScreen) {
  const QSize screen(1280, 640);
  window->resize(screen);
  QTest::qWait(100);
  for (const char* sample : {"sample:banquet", "sample:village"})
    EXPECT_LT(find(sample).mapTo(&*window, find(sample).rect().topRight()).x(), screen.width());
  save_screenshot("small-welcome");
  open();
  for (const char* file :
       {guard_tree, "behaviours/dog.scxml", "animations/biped.anim", "tables/archetypes.csv", main_level}) {
    ASSERT_TRUE(window->open_file(file));
    settle();
    EXPECT_EQ(window->size(), screen) << file;
  }
}

TEST_F(Window, NewsStaysInTheStatusBarWhileTheViewportIsRedrawn) {
  open("");
  click(Vec3(3, 0, 3));
  settle();
  press({"Ctrl+S"});
  window->workspace()->commands["frame"]->trigger();
  settle();
  EXPECT_EQ(find<QLabel>("hint").text(), "Saved.");
}

TEST_F(Window, RefusesAProjectsNameThatWindowsCannotHold) {
  click_menu({"File", "New project"});
  wait_for_dialog();
  fill("name", "aux");
  EXPECT_THAT(find<QLabel>("error").text().toStdString(), HasSubstr("Windows keeps it for a device"));
}

TEST_F(Window, MenusAndListsHaveTheSameFontAsTheRest) {
  for (const char* widget : {"QMenu", "QMenuBar", "QAbstractItemView", "QMessageBox", "QTipLabel"})
    EXPECT_EQ(QApplication::font(widget), QApplication::font()) << widget;
}

TEST(Launch, PlaysAndSavesAScreenshot) {
  const ScratchProject files;
  const ProgramResult result = run_program("skulk-editor", {files.path, "--open", guard_tree, "--play", "5",
                                                            "--screenshot", files.path / "shot.png"});
  EXPECT_EQ(result.status, 0) << result.errors;
  EXPECT_GT(QImage(qt((files.path / "shot.png").string())).width(), 1000);
}

TEST(Launch, SaysSoIfThereIsNoOpenGL) {
  SKIP_ON_WINDOWS("only Qt for X11 can be told to do without");
  const ScratchFolder folder;
  const ProgramResult result =
      run_shell(folder.path, "QT_XCB_GL_INTEGRATION=none skulk-editor --screenshot a.png");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.errors, HasSubstr("Skulk needs OpenGL 3"));
}

// Each of these is a plugin of Qt's, without which arrows and close buttons are blank, or textures are grey.
TEST(Launch, QtReadsThePicturesOfTheStyleSheetAndOfModels) {
  for (const char* format : {"svg", "jpeg", "tga", "tiff", "webp"})
    EXPECT_TRUE(QImageReader::supportedImageFormats().contains(format)) << format;
}

TEST(TypedPath, MayHaveQuotesSpacesAndATilde) {
  EXPECT_EQ(typed_path(" \"~/My games\" "), to_path(QDir::homePath()) / "My games");
  EXPECT_EQ(typed_path("~tmp"), "~tmp");
  EXPECT_EQ(typed_path("\""), "\"");
}

}  // namespace
}  // namespace skulk
