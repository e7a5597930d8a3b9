#include <QDropEvent>
#include <QMimeData>

#include "editors/qt/level/import_dialog.h"
#include "tests/editors/qt/window_fixture.h"
#include "tests/support/floor_model.h"

namespace skulk {
namespace {

class Importing : public WindowFixture {
 protected:
  /// On the panels, as a file manager would.
  void drop(const std::vector<Path>& names) const {
    QList<QUrl> urls;
    for (const Path& name : names) urls << QUrl::fromLocalFile(qt((art.path / name).string()));
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter({20, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window->workspace(), &enter);
    QDropEvent release({20, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window->workspace(), &release);
    wait_for_dialog();
  }
  static void wait_until_read() {
    wait_for([] { return find<ImportDialog>().confirm->isEnabled(); }, "the models to be read");
  }

  ScratchFolder art;
  FloorModel model;
};

TEST_F(Importing, SeveralDroppedFilesAreOneUndoStepAndABadOneIsNamed) {
  model.write(art, "floor.gltf");
  art.write("ramp.obj", "v 0 0 0\nv 0 1 4\nv 4 0 0\nf 1 2 3\n");
  art.write("bad.fbx", "junk");
  open("");
  const auto before = contents_of(files.path);
  drop({"floor.gltf", "bad.fbx", "ramp.obj"});
  wait_until_read();
  EXPECT_THAT(find<QLabel>("error").text().toStdString(), HasSubstr("bad.fbx"));
  save_screenshot("import-several");
  fill("scale", "2");
  wait_for_window();
  ASSERT_THAT(bench().selection.handles(), SizeIs(2));
  for (const Handle mesh : bench().selection.handles())
    EXPECT_EQ(bench().project[mesh][mesh_type.scale], Vec3(2));
  press(Qt::CTRL | Qt::Key_Z);
  settle();
  EXPECT_EQ(contents_of(files.path), before);
}

TEST_F(Importing, ThePreviewOrbitsPicksPartsAndTakesItsFigureAnywhere) {
  model.add_node({{"name", "landing"}, {"mesh", 0}, {"translation", {25, 3, 0}}});
  model.write(art, "floor.gltf");
  open("");
  drop({"floor.gltf"});
  wait_until_read();
  auto& preview = find<ModelPreview>();
  const auto pixel = [&](Vec3 point) { return qt(preview.camera().project(point).value()).toPoint(); };
  const float yaw = preview.camera().yaw;
  drag(preview, {20, 20}, {60, 30});
  EXPECT_NE(preview.camera().yaw, yaw);
  click(preview, pixel({25, 3, 0}));
  EXPECT_EQ(find<PartList>().selectedItems().at(0)->text(0), "landing");
  drag(preview, pixel(preview.person().position + up), pixel({22, 3, 2}));
  EXPECT_THAT(preview.person().position, IsNear(Vec3(22, 3, 2), 0.3));
  save_screenshot("import");
  press(Qt::Key_Escape);
  wait_for_window();
  EXPECT_FALSE(exists(files.path / "models/floor.gltf"));
}

TEST_F(Importing, AWarningLeavesTheDialogLowEnoughForALaptop) {
  model.add_texture("missing.png");
  model.write(art, "floor.gltf");
  open("");
  drop({"floor.gltf"});
  wait_until_read();
  settle();
  EXPECT_LT(find<ImportDialog>().height(), 660);
}

TEST_F(Importing, TheImportButtonStaysWhereItIsWhileTheModelIsRead) {
  model.add_node({{"name", "Gate"}});
  model.write(art, "floor.gltf");
  open("");
  window->workspace()->import_models({art.path / "floor.gltf"}, {});
  const QPushButton& confirm = *find<ImportDialog>().confirm;
  ASSERT_FALSE(confirm.isEnabled());
  const QPoint place = confirm.mapTo(confirm.window(), QPoint());
  wait_until_read();
  settle();
  EXPECT_EQ(confirm.mapTo(confirm.window(), QPoint()).y(), place.y());
}

TEST_F(Importing, AChangedSourceIsTakenInAndTheSameFileAgainOffersAReimport) {
  model.add_node({{"name", "Gate"}});
  model.write(art, "floor.gltf");
  open("");
  drop({"floor.gltf"});
  wait_until_read();
  click(*find<ImportDialog>().confirm);
  wait_for_window();

  model.json["nodes"][1]["translation"] = {3, 0, 1};
  model.write(art, "floor.gltf");
  wait_for([&] { return object("Gate")[marker_type.position] == Vec3(3, 0, 1); }, "the marker to follow");
  EXPECT_THAT(find("reimported")
                  .findChild<QTreeWidget*>()
                  ->findItems("followed", Qt::MatchContains | Qt::MatchRecursive),
              SizeIs(1));
  EXPECT_EQ(QApplication::activeWindow(), window.get());
  press(Qt::CTRL | Qt::Key_Z);
  EXPECT_EQ(object("Gate")[marker_type.position], Vec3(0));

  drop({"floor.gltf"});
  click_button("Reimport");
  wait_for([&] { return object("Gate")[marker_type.position] == Vec3(3, 0, 1); }, "the reimport");
}

}  // namespace
}  // namespace skulk
