#include <QKeySequenceEdit>
#include <QMessageBox>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>

#include "core/editing/journal.h"
#include "tests/editors/qt/window_fixture.h"

namespace skulk {
namespace {

class Safe : public WindowFixture {
 protected:
  void SetUp() override {
    WindowFixture::SetUp();
    open("  <box id='crate' position='0 1 0' size='2 2 2'/>\n");
  }

  void rename_crate() {
    click_row("outliner", "crate");
    fill("id", "chest");
  }

  void change_on_disk(std::string_view from, std::string_view to) {
    files.write(main_level, replace_all(files.read(main_level), from, to));
  }

  static std::string listed_changes() {
    std::string text;
    for (QTreeWidgetItemIterator row(&find<QTreeWidget>("changes")); *row != nullptr; ++row)
      text += (*row)->text(0).toStdString() + '\n';
    return text;
  }

  static void save_dialog(const std::string& name) {
    if (const char* folder = std::getenv("SKULK_SCREENSHOTS"))
      QApplication::activeWindow()->grab().save(qt(fmt::format("{}/{}.png", folder, name)));
  }
};

TEST_F(Safe, UnsavedWorkIsOfferedBackAfterACrash) {
  rename_crate();
  const ScratchFolder as_it_died;
  std::filesystem::copy(files.path, as_it_died.path, std::filesystem::copy_options::recursive);
  for (const char* answer : {"Decide later", "Restore"}) {
    ASSERT_TRUE(window->load_project(as_it_died.path));
    wait_for_dialog();
    EXPECT_THAT(listed_changes(), HasSubstr("id from 'crate' to 'chest'"));
    save_dialog("recovery");
    click_button(answer);
    wait_for_window();
  }
  settle();
  EXPECT_THAT(as_it_died.read(main_level), HasSubstr("crate"));
  press(QKeySequence::Save);
  EXPECT_THAT(as_it_died.read(main_level), HasSubstr("chest"));
  EXPECT_THAT(survey_journals(bench().project, as_it_died.path).lost, IsEmpty());
}

TEST_F(Safe, AFileChangedOutsideIsReadAgainOrMerged) {
  change_on_disk("2 2 2", "3 3 3");
  wait_for([&] { return object("crate").text("size") == "3 3 3"; }, "the file to be read again");
  settle();
  rename_crate();
  change_on_disk("3 3 3", "4 4 4");
  wait_for_dialog();
  EXPECT_THAT(listed_changes(),
              AllOf(HasSubstr("id from 'crate' to 'chest'"), HasSubstr("size from '3 3 3' to '4 4 4'")));
  save_dialog("clash");
  click_button("Decide later");
  wait_for_window();
  press(QKeySequence::Save);
  wait_for_dialog();
  click_button("Merge both");
  wait_for_window();
  EXPECT_THAT(files.read(main_level), HasSubstr("<box id='chest' position='0 1 0' size='4 4 4'/>"));
}

TEST_F(Safe, ASecondEditorSaysSo) {
  MainWindow second;
  second.show();
  ASSERT_TRUE(second.load_project(files.path));
  EXPECT_THAT(find<QMessageBox>().text().toStdString(), HasSubstr("open in another Skulk"));
}

TEST_F(Safe, ShortcutsAndSwitchesLastToTheNextRun) {
  run_command("Keyboard shortcuts");
  wait_for_dialog();
  type("reset layout");
  click_row("shortcuts", "View: Reset layout");
  press(QKeySequence("Ctrl+W"));
  EXPECT_EQ(window->workspace()->commands["reset-layout"]->shortcut(), QKeySequence("Ctrl+W"));
  save_dialog("shortcuts");
  click_button("Close");
  wait_for_window();
  const bool snaps = window->workspace()->commands["snap"]->isChecked();
  click_tool("snap");

  window = std::make_unique<MainWindow>();
  window->show();
  open();
  const Commands& commands = window->workspace()->commands;
  EXPECT_EQ(commands["reset-layout"]->shortcut(), QKeySequence("Ctrl+W"));
  EXPECT_TRUE(commands["close-tab"]->shortcut().isEmpty());
  EXPECT_EQ(commands["snap"]->isChecked(), !snaps);
}

TEST_F(Safe, F1OpensThePageForWhatHasTheKeyboard) {
  const auto page_after_f1 = [&] {
    press(Qt::Key_F1);
    auto& manual = find<QTextBrowser>("manual");
    wait_for([&] { return manual.isActiveWindow(); }, "the manual");
    const std::string top = manual.cursorForPosition({40, 16}).block().text().toStdString();
    save_dialog("manual-" + manual.source().fileName().toStdString());
    manual.window()->close();
    wait_for_window();
    return top;
  };
  EXPECT_EQ(page_after_f1(), "The level editor");
  click_row("outliner", "crate");
  click(find("id"));
  EXPECT_EQ(page_after_f1(), "Box (box)");
  window->workspace()->open(*bench().project.document(guard_tree));
  EXPECT_EQ(page_after_f1(), "Behaviour trees");
}

}  // namespace
}  // namespace skulk
