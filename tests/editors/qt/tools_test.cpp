#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QTreeWidget>

#include "editors/qt/level/overlay_painter.h"
#include "tests/editors/qt/window_fixture.h"
#include "tests/support/floor_model.h"

namespace skulk {
namespace {

/// The tools and panels that the tutorial does not reach.
class WindowTools : public WindowFixture {
 protected:
  [[nodiscard]] QColor colour_at(Vec3 point) {
    settle();
    QTest::qWait(100);
    return find("viewport").grab().toImage().pixelColor(pixel_of(point));
  }

  [[nodiscard]] std::string pinned_answer() const {
    return bench().level()->tools.overlay().labels.back().text;
  }
};

TEST_F(WindowTools, DragsOutARampACylinderAnExtrusionAndARoom) {
  open("");
  take_from_shelf("Blockout", "Add ramp");
  drag({-12, 0, 10}, {-6, 0, 10});
  EXPECT_EQ(selected()[ramp_type.size], Vec3(2, 3, 6));
  EXPECT_EQ(selected()[ramp_type.rotation], Vec3(0, 90, 0));
  take_from_shelf("Blockout", "Add cylinder");
  drag({8, 0, 8}, {12, 0, 12});
  EXPECT_EQ(selected()[cylinder_type.size], Vec3(4, 2, 4));
  take_from_shelf("Blockout", "Add extrusion");
  drag({6, 0, -12}, {14, 0, -6});
  drag(grip("this side", 2), grip("this side", 2) + Vec3(0, 0, 2));
  const Bounds bounds = level().scene.bounds_of(selected().handle);
  EXPECT_EQ(bounds.min, Vec3(6, 0, -12));
  EXPECT_THAT(bounds.max, IsNear(Vec3(14, 3, -4), 0.3));  // a pixel may tip it a grid line
  press({"Shift+W"});
  drag({-14, 0, -12}, {-4, 0, -4}, Qt::ShiftModifier);
  EXPECT_TRUE(selected()[wall_type.closed]);
  EXPECT_EQ(bench().history.position(), 5);
}

TEST_F(WindowTools, MarksAnAreaABlockerAndALinkAndProbesThem) {
  open("");
  click_tool("add-area");
  choose("option:Type", "water");
  drag({-10, 0, 6}, {-2, 0, 14});
  EXPECT_GT(colour_at({-6.5F, 0, 10.5F}).blue(), colour_at({6.5F, 0, 10.5F}).blue() + 25);
  take_from_shelf("Navigation", "Add blocker");
  drag({-21, 0, -1}, {21, 0, 1});
  settle();

  click_tool("probe");
  choose("option:Question", "Path");
  drag({8, 0, -8}, {8, 0, 8});
  EXPECT_EQ(pinned_answer(), "No path");
  click_menu({"Navmesh", "Colour by island"});
  EXPECT_GT(std::abs(colour_at({12.5F, 0, -8.5F}).hue() - colour_at({12.5F, 0, 8.5F}).hue()), 60);

  take_from_shelf("Navigation", "Add link");
  drag({8, 0, -3}, {8, 0, 3});
  settle();
  click_tool("probe");
  drag({8, 0, -8}, {8, 0, 8});
  EXPECT_THAT(pinned_answer(), IsMatch("16.[01] m, 8.0 s"));
}

TEST_F(WindowTools, MeasuresFromTheTopAndReturnsToABookmark) {
  open("");
  const Camera start = level().camera;
  press({"Ctrl+1"});
  choose("view", "Top");
  click_tool("ruler");
  drag({-3, 0, 0}, {0, 0, 4});
  EXPECT_EQ(pinned_answer(), "5.00 m");
  press({"1"});
  EXPECT_EQ(level().camera.eye(), start.eye());
  EXPECT_EQ(find<QComboBox>("view").currentText(), "Perspective");
}

TEST_F(WindowTools, PlacesAMarkerThePlayerAndALightThatShinesAtNight) {
  open("");
  click_tool("add-marker");
  click({3, 0, 3});
  take_from_shelf("Spots", "Add player");
  click({-3, 0, 3});
  take_from_shelf("Spots", "Add light");
  click({-10, 0, -10});
  EXPECT_THAT(level().scene.markup(), SizeIs(3));
  press({"N"});
  click_menu({"Level", "Level settings"});
  fill("daylight", "0");
  EXPECT_GT(colour_at({-8.5F, 0, -10.5F}).red(), 90);
  EXPECT_LT(colour_at({8.5F, 0, -10.5F}).red(), 50);
}

TEST_F(WindowTools, RotatesAndScalesWithTheGizmo) {
  open("<box id='b' position='0 1 0' size='2 2 2'/>");
  click({0, 2, 0});
  click_tool("scale");
  drag({3, 1, 0}, {6, 1, 0});
  EXPECT_EQ(selected()[box_type.size], Vec3(4, 2, 2));
  click_tool("rotate");
  const float ring = Gizmo::of(level(), {GizmoMode::rotate})->length * 0.85F;
  drag(up + direction_of(45) * ring, up + direction_of(76) * ring);
  EXPECT_EQ(selected()[box_type.rotation], Vec3(0, 30, 0));
}

TEST_F(WindowTools, ArrangesCopiesAndStepsBackThroughTheHistory) {
  open("<box id='a' position='-8 5 0' size='2 2 2'/><box id='b' position='0 2 6' size='2 4 2'/>");
  click({-8, 6, 0});
  click_menu({"Arrange", "Drop to floor"});
  click({0, 4, 6}, Qt::ShiftModifier);
  click_menu({"Arrange", "Align", "Centres along Z"});
  EXPECT_EQ(object("a")[box_type.position], Vec3(-8, 1, 6));

  click_menu({"Arrange", "Array"});
  wait_for_dialog();
  type("2");
  click_button("Add copies");
  wait_for_window();
  EXPECT_THAT(level().scene.shapes(), SizeIs(7));
  press({"Ctrl+C"});
  press({"Ctrl+V"});
  EXPECT_THAT(level().scene.shapes(), SizeIs(13));

  click_tab("History");
  click_row("history", "Drop to floor");
  EXPECT_THAT(level().scene.shapes(), SizeIs(3));
  EXPECT_EQ(object("a")[box_type.position], Vec3(-8, 1, 0));
}

TEST_F(WindowTools, TheOutlinerHidesALayerAndUsagesLeadToTheirPlace) {
  open();
  click_row("outliner", "hut");
  click_menu({"Arrange", "New layer"});
  wait_for_window();
  fill("id", "houses");
  const QColor with_roof = colour_at({0.5F, 2, 0.5F});
  click_row("outliner", "houses", 2);
  EXPECT_NE(colour_at({0.5F, 2, 0.5F}), with_roof);

  click_row("outliner", "round");
  press({"Ctrl+U"});
  find("search-popup");
  press({"Return"});
  wait_for([&] { return selected().id() == "sentry"; }, "the route's user to be selected");
}

TEST_F(WindowTools, MakesAPrefabAndPlacesItFromTheAssets) {
  open("<box id='crate' position='0 1 0' size='2 2 2' colour='#ff0000'/>");
  click({0, 2, 0});
  click_tab("Assets");
  click_tool("make-prefab");
  wait_for_dialog();
  type("crate");
  click_button("Make");
  wait_for_window();

  auto& assets = find<QListWidget>("assets");
  const auto shows_red_crate = [&] {
    const auto rows = assets.findItems("crate", Qt::MatchExactly);
    const QColor middle = rows.empty() ? QColor() : rows[0]->icon().pixmap(64).toImage().pixelColor(32, 32);
    return middle.red() > 100 && middle.green() < 20;
  };
  wait_for(shows_red_crate, "its thumbnail");
  click(*assets.viewport(), assets.visualItemRect(assets.findItems("crate", Qt::MatchExactly)[0]).center());
  click({8, 0, 0});
  drop_asset("instance:prefabs/crate.prefab", {-8, 0, 0});
  const std::string inner = std::string(selected().id()) + "/crate";
  EXPECT_EQ(object(inner)[box_type.position], Vec3(-8, 1, 0));

  QTest::mouseDClick(window->windowHandle(), Qt::LeftButton, {},
                     find("viewport").mapTo(window.get(), pixel_of({-8.8F, 2, -0.5F})));
  ASSERT_EQ(selected().id(), inner);
  fill("size.y", "6");
  wait_for([] { return find<QLabel>("overrides").text().endsWith("crate: size"); },
           "the override to be listed");
  click(find("apply-overrides"));
  for (const auto& [handle, shape] : level().scene.shapes())
    EXPECT_EQ(shape.placed.bounds().size().y, handle == object("ground").handle ? 0.5F : 6);
}

TEST_F(WindowTools, ASolidWhoseMeshChangesIsDrawnWhereItNowIs) {
  open("<cylinder id='c' size='4 1 4' colour='#ff0000'/>");
  press({"N"});
  for (int step = 0; step < 7; ++step) {
    const Vec3 place(5 * step - 15, 1, 0);
    bench().history.apply("", [&](Transaction& edit) {
      edit.set(object("c").handle, cylinder_type.sides, 8 + step);
      edit.set(object("c").handle, cylinder_type.position, place);
    });
    EXPECT_LT(colour_at(place + up * 0.5F).green(), 40) << step;
  }
}

TEST_F(WindowTools, AQuickFixMendsItsProblem) {
  open("<agent id='lost' archetype='gaurd'/>");
  click_row("problems", "agent 'lost'", 2);
  EXPECT_EQ(object("lost")[agent_type.archetype], "guard");
}

TEST_F(WindowTools, ALabelsWordsSelectAndDragItsObject) {
  open("<leash id='the-kennel-by-the-gate' radius='1'/>");
  click_menu({"View", "Label everything"});
  settle();
  QWidget& viewport = find("viewport");
  const QPoint words = pixel_of(bench().level()->tools.overlay().labels.at(0).position) + QPoint(110, -14);
  click(viewport, words + QPoint(0, -30));
  EXPECT_EQ(selected().id(), "ground");
  bench().selection.set({});
  settle();
  click(viewport, words);
  ASSERT_EQ(selected().id(), "the-kennel-by-the-gate");

  bench().selection.set({});
  settle();
  const QPoint before = pixel_of({0, 0, 0});
  drag(viewport, words, words + QPoint(60, 0));
  EXPECT_NEAR(pixel_of(selected()[leash_type.position]).x() - before.x(), 60, 10);
}

TEST_F(WindowTools, TheHintFollowsAnEditThatEndsTheControls) {
  open("<player id='hero'/>");
  bench().level()->play.set_at_controls(true);
  const auto says_player = [] { return find<QLabel>("hint").text().contains("You are the player"); };
  wait_for(says_player, "the player's hint");
  // Either the mouse or the keyboard in the viewport would refresh the hint anyway.
  QCursor::setPos(find("outliner").mapToGlobal(QPoint(5, 5)));
  click_row("outliner", "hero");
  wait_for([] { return !find("viewport").underMouse() && !find("viewport").hasFocus(); },
           "the viewport to be left");
  ASSERT_TRUE(says_player());
  press({"Del"});
  wait_for([&] { return !says_player(); }, "the editor's hint");
}

QImage painted(const Camera& camera, const Overlay& overlay) {
  QImage image(qt(camera.size).toPoint().x(), qt(camera.size).toPoint().y(), QImage::Format_RGB32);
  image.fill(Qt::black);
  QPainter painter(&image);
  paint_overlay(painter, camera, overlay, {});
  return image;
}

TEST(OverlayLabels, TheirWordsGiveWayToAPin) {
  const Camera camera{.size = {200, 100}};
  const auto white_pixels = [&](const Overlay& overlay) {
    const QImage image = painted(camera, overlay);
    int count = 0;
    for (int i = 0; i < image.width() * image.height(); ++i)
      count += static_cast<int>(qRed(image.pixel(i % image.width(), i / image.width())) > 150);
    return count;
  };
  Overlay overlay{.labels = {{camera.pivot, "agent", "thief", "", Colour{0x0000ff}}}};
  const int alone = white_pixels(overlay);
  ASSERT_GT(alone, 30);
  const Ray through_words = camera.ray(camera.size / 2.F + Vec2(22, -14));
  overlay.dots.push_back({through_words.origin + through_words.direction * 10.F, Colour{0x00ff00}, 9, "A"});
  EXPECT_NEAR(white_pixels(overlay), alone, alone * 0.2);
}

TEST(OverlayLabels, NoneShowsThroughTheLegend) {
  const Camera camera{.size = {140, 70}};
  Overlay overlay{.legend = {{"Seen", colours::hot}, {"Blind spot", colours::accent}}};
  const QImage alone = painted(camera, overlay);
  overlay.labels.push_back({camera.pivot, "agent", "thief", "", colours::hot});
  EXPECT_EQ(painted(camera, overlay), alone);
}

TEST_F(WindowTools, SetsAnArchetypesCostForAnAreaType) {
  open();
  click_row("project-list", "water");
  fill("cost:dog", "5");
  EXPECT_EQ(Archetypes(bench().project)["dog"].costs[2], 5);
}

TEST_F(WindowTools, ImportsATexturedModelTheRightWayUpAndReloadsIt) {
  FloorModel model;
  model.add_texture("stone.png");
  model.write(files, "models/floor.gltf");
  const auto paint = [&](Qt::GlobalColor far_half) {
    QImage image(16, 16, QImage::Format_RGB32);
    image.fill(Qt::green);
    QPainter(&image).fillRect(0, 0, 16, 8, far_half);
    image.save(qt((files.path / "models/stone.png").string()));
  };
  paint(Qt::red);
  files.write_level("");
  open();
  press({"N"});
  drop_asset("mesh:models/floor.gltf", {});
  wait_for_dialog();
  click_button("Import");
  wait_for_window();
  EXPECT_NEAR(colour_at({0, 0, -5}).hue(), 0, 3);
  EXPECT_NEAR(colour_at({0, 0, 5}).hue(), 120, 3);
  paint(Qt::blue);
  wait_for([&] { return std::abs(colour_at({0, 0, -5}).hue() - 240) <= 3; }, "the new texture");

  click_row("parts", "stone", 1);
  click_entry("Only drawn");
  settle();
  EXPECT_EQ(find<QLabel>("activity").text(), "Nothing is walkable");
}

}  // namespace
}  // namespace skulk
