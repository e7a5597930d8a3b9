#include <QClipboard>
#include <QComboBox>
#include <QMessageBox>
#include <QProcess>
#include <QSettings>

#include <nlohmann/json.hpp>

#include "editors/compiler/project/resources.h"
#include "tests/editors/qt/window_fixture.h"
#include "tests/support/game_fixture.h"
#include "tests/support/sample_copy.h"

namespace skulk {
namespace {

class ShippingWindow : public WindowFixture {
 protected:
  void name_file(const Path& file) {
    wait_for_dialog();
    find<QLineEdit>("fileNameEdit").selectAll();
    type(qt(file.string()));
    press({"Return"});
  }

  void wait_for_file(const Path& file) const {
    wait_for([&] { return exists(files.path / file); }, "the file");
  }
};

TEST_F(ShippingWindow, ExportsUnsavedEditsForAnEngineAndRemembersTheChoice) {
  open(R"(<leash id="kennel" position="1 0 2" radius="6"/>)");
  bench().history.apply("",
                        [&](Transaction& edit) { edit.set_text(object("kennel").handle, "radius", "7"); });
  click_menu({"File", "Export…"});
  wait_for_dialog();
  find<QComboBox>("engine").setFocus();
  type("Unr");
  EXPECT_EQ(find<QComboBox>("units").currentText(), "cm");
  click(find("bin"), QPoint(8, 8));
  if (const char* folder = std::getenv("SKULK_SCREENSHOTS"))
    QApplication::activeModalWidget()->grab().save(QString(folder) + "/export.png");
  click_button("Save and export");
  wait_for_file("export/main.obj");
  EXPECT_FALSE(exists(files.path / "export/main.bin"));
  const nlohmann::json leash = nlohmann::json::parse(files.read("export/main.json"))["leashes"][0];
  EXPECT_EQ(leash["radius"], 700);
  EXPECT_EQ(leash["position"], nlohmann::json::parse("[100, 200, 0]"));

  wait_for_window();
  click_menu({"File", "Export…"});
  wait_for_dialog();
  EXPECT_EQ(find<QComboBox>("engine").currentText(), "Unreal");
  find<QComboBox>("units").setFocus();
  type("f");
  EXPECT_EQ(find<QComboBox>("engine").currentText(), "Another");
}

TEST_F(ShippingWindow, PacksTheSameBytesAsTheCommandLineOrSaysWhyNot) {
  open();
  click_menu({"File", "Pack for a game…"});
  name_file(files.path / "game.skulkpack");
  wait_for_file("game.skulkpack");
  EXPECT_TRUE(files.read("game.skulkpack") == pack_of(files.path));

  wait_for_window();
  bench().history.apply(
      "", [&](Transaction& edit) { edit.set_text(object("sentry").handle, "route", "nowhere"); });
  click_menu({"File", "Pack for a game…"});
  name_file(files.path / "other.skulkpack");
  EXPECT_THAT(find<QMessageBox>().text().toStdString(),
              AllOf(HasSubstr("levels/main.level:"), HasSubstr("nowhere")));
  EXPECT_FALSE(exists(files.path / "other.skulkpack"));
}

TEST_F(ShippingWindow, OpensAGamesRecordingAndShowsTheGamesNode) {
  copy_sample("host/project", files);
  const ScratchFolder game;
  game.write("gem-run.skulkpack", pack_of(files.path));
  QProcess gem_run;
  qputenv("SDL_VIDEODRIVER", "dummy");
  gem_run.setWorkingDirectory(qt(game.path.string()));
  gem_run.start(qt(copy_gem_run(game).string()), {"1500"});
  ASSERT_TRUE(gem_run.waitForFinished(-1));
  ASSERT_EQ(gem_run.exitCode(), 0);
  open();
  run_command("Open a recording");
  name_file(game.path / "gem-run.recording");
  wait_for([&] { return bench().level()->play.session() != nullptr; }, "the recording");
  wait_for_window();
  run_command("To the end");
  EXPECT_EQ(bench().level()->play.session()->world().state().game.result, GameResult::lost);
  run_command("Copy the state hash");
  EXPECT_EQ(QApplication::clipboard()->text().toStdString(),
            fmt::format("{:016x}", bench().level()->play.session()->world().hash()));
  save_screenshot("game-recording");

  ASSERT_TRUE(window->open_file("behaviours/sentry.xml"));
  settle();
  const auto shots = [&] {
    const Document& file = *bench().project.document("behaviours/sentry.xml");
    return std::ranges::count(bench().project.elements().subtree(file.root()), "Shoot",
                              [&](Handle node) { return bench().project[node].tag; });
  };
  window->workspace()->focus_pane();
  press({"Space"});
  type("shoot");
  press({"Return"});
  settle();
  EXPECT_EQ(shots(), 2);
  EXPECT_THAT(as_text(bench().problems()), Not(HasSubstr("does not know")));
}

TEST_F(ShippingWindow, OpensAnInstalledSampleAsACopy) {
  const ScratchFolder home;
  QSettings().setValue("folders/projects", qt(home.path.string()));
  ASSERT_TRUE(window->load_project(resource_folder() / "courtyard/levels/main.level"));
  settle();
  EXPECT_EQ(bench().project.folder(), home.path / "skulk-courtyard");
  EXPECT_FALSE(exists(resource_folder() / "courtyard/.skulk"));
}

}  // namespace
}  // namespace skulk
