#include <QLineEdit>
#include <QMessageBox>
#include <QProcess>
#include <QTextBrowser>
#include <csignal>

#include "editors/qt/tree/tree_canvas.h"
#include "tests/editors/qt/window_fixture.h"
#include "tests/support/link_fixture.h"
#include "tests/support/sample_copy.h"

namespace skulk {
namespace {

/// The editor on Gem Run's project, and the game as a process of its own.
class AttachWindow : public WindowFixture {
 protected:
  AttachWindow() {
    copy_sample("host/project", files);
    // Out of the sentries' sight, so that only the test disturbs them.
    files.write(main_level,
                replace_all(files.read(main_level), R"(position="-13 0 8")", R"(position="-15 0 -4.8")"));
    folder.write("gem-run.skulkpack", pack_of(files.path));
    game.setProgram(qt(copy_gem_run(folder).string()));
    game.setArguments({"--link"});
  }
  ~AttachWindow() override {
    game.kill();
    game.waitForFinished();
  }

  void start_game() {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("SDL_VIDEODRIVER", "dummy");
    game.setProcessEnvironment(environment);
    game.setWorkingDirectory(qt(folder.path.string()));
    game.start();
    ASSERT_TRUE(game.waitForStarted());
  }
  void wait_for_status(const char* words) {
    wait_for([&] { return find<QLabel>("attachment").text().contains(words); }, words);
  }
  /// Until the editor's copy has had the game's hash once more.
  void wait_for_a_check() {
    const std::size_t before = live().checks_passed();
    wait_for([&] { return live().checks_passed() > before; }, "a matching hash");
  }
  void make_a_noise_by_birch() {
    click_tab("main");
    click_menu({"Play", "Test reactions", "Make a noise"});
    click(Vec3(13, 0, 0));
    press({"Escape"});
  }
  static void click_card(std::string_view start) {
    auto& canvas = find<TreeCanvas>();
    const auto& cards = canvas.controller.layout().cards();
    const auto card = std::ranges::find_if(
        cards, [&](const Card& each) { return each.sentence.find(start) != std::string::npos; });
    ASSERT_NE(card, cards.end());
    canvas.centerOn(qt(card->box.centre()));
    click(*canvas.viewport(), canvas.mapFromScene(qt(card->box.centre() - Vec2(30, 0))));
  }
  [[nodiscard]] PlayControl& play() const { return bench().level()->play; }
  [[nodiscard]] const LiveRun& live() const { return given_live(bench().attachment.live()); }
  static const LiveRun& given_live(const LiveRun* run) {
    return run != nullptr ? *run : throw std::runtime_error("the link is down");
  }

  PrivateLinkFolder adverts;
  ScratchFolder folder;
  QProcess game;
};

TEST_F(AttachWindow, StopsGemRunAtABreakpointRewindsAsksWhyAndSendsItAnEdit) {
  open();
  start_game();
  click_menu({"Play", "Attach to a game"});
  wait_for_status("Attached to gem-run");
  const PlaySession* const first_run = play().session();
  wait_for_a_check();

  ASSERT_TRUE(window->open_file("behaviours/sentry.xml"));
  settle();
  click_card("spot :=");
  const Handle script = selected().handle;
  click_tool("toggle-breakpoint");
  make_a_noise_by_birch();
  wait_for([&] { return bench().debugger.hit() == script; }, "the breakpoint");
  wait_for_status("gem-run is paused");
  settle();
  const Step stopped = play().session()->now();
  EXPECT_EQ(live().head(), stopped);
  save_screenshot("attached");

  press({"Ctrl+F10"});
  EXPECT_EQ(play().session()->now(), stopped - steps_per_second);
  run_command("To the end");
  click_tool("why");
  wait_for([&] { return find<QTextBrowser>("answer").toPlainText().contains("noise"); }, "the answer");

  click_tab("sentry");
  click_card("spot :=");
  fill("code", "spot := heard_at('noise'); forget('noise'); log('Who goes', 'there?')");
  wait_for([&] { return find<QLabel>("hint").text() == "gem-run has your edit."; }, "the edit to arrive");
  EXPECT_EQ(live().head(), stopped);
  click_tool("toggle-breakpoint");
  press({"F5"});
  wait_for_status("Attached to gem-run");
  const auto is_searching = [&] {
    const Handle leaf = play().session()->running_leaf(play().session()->agent_of(object("birch").handle));
    return leaf != Handle::none && bench().project[leaf].tag != "FollowRoute";
  };
  wait_for([&] { return !is_searching(); }, "the search to end");
  make_a_noise_by_birch();
  wait_for(is_searching, "another search");
  wait_for_a_check();
  EXPECT_EQ(play().session(), first_run) << "a hash that differs would have begun another";
  click_menu({"Play", "Test reactions", "Put an obstacle in the way"});
  click(Vec3(0, 0, -7));
  wait_for([&] { return !play().session()->world().state().obstacles.items.empty(); }, "the obstacle");
  settle();
  save_screenshot("attached-obstacle");

  if (is_windows) return;  // only a program with a window can be asked to quit there
  game.terminate();
  ASSERT_TRUE(game.waitForFinished());
  EXPECT_THAT(game.readAllStandardOutput().toStdString(), HasSubstr("birch: Who goes there?"));
}

TEST_F(AttachWindow, OutlivesAGameThatStallsOrIsKilledAndFindsTheNext) {
  open();
  press({"Shift+F6"});
  wait_for_status("Waiting for a game");
  start_game();
  wait_for_status("Attached to gem-run");
#ifndef _WIN32
  kill(static_cast<pid_t>(game.processId()), SIGSTOP);
  wait_for_status("not answering");
  kill(static_cast<pid_t>(game.processId()), SIGCONT);
  wait_for_status("Attached to gem-run");
#endif
  wait_for_a_check();
  game.kill();
  game.waitForFinished();
  wait_for_status("Waiting for gem-run");
  EXPECT_GT(play().session()->now(), 0);
  start_game();
  wait_for_status("Attached to gem-run");
  wait_for_a_check();

  const livelink::Advert advert = livelink::running_games().at(0);
  press({"Shift+F6"});
  EXPECT_FALSE(bench().attachment.is_active());
  EXPECT_EQ(play().state(), PlayState::paused);
  const auto attach_with = [&](const std::string& secret) {
    click_menu({"Play", "Attach by address…"});
    wait_for_dialog();
    find<QLineEdit>("address").setText(qt(fmt::format("127.0.0.1:{}", advert.port)));
    fill("secret", qt(secret));
  };
  attach_with(advert.secret);
  wait_for_window();
  wait_for_status("Attached to gem-run");
  attach_with("a guess");
  EXPECT_THAT(find<QMessageBox>().text().toStdString(), HasSubstr("the secret is wrong"));
}

}  // namespace
}  // namespace skulk
