#include "editors/qt/window/autosave.h"

#include <QApplication>
#include <QStandardPaths>
#include <QTimer>

#include "core/base/hash.h"
#include "core/merging/differences.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/typed_field.h"
#include "editors/qt/window/change_dialogs.h"

namespace skulk {
namespace {

/// Nothing is left in the folder of trees and charts that lie in no project.
Path journal_home(const Workbench& bench) {
  if (!bench.is_loose()) return bench.project.folder();
  return to_path(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) /
         fmt::format("{:016x}", hash_bytes(bench.project.folder().string()));
}

/// Reading files again would pull the ground from under it.
bool is_in_mid_gesture(const Workbench& bench) {
  const auto* typing = qobject_cast<const QLineEdit*>(QApplication::focusWidget());
  const auto* field = dynamic_cast<const TypedField*>(QApplication::focusWidget());
  return bench.history.previewing() || (field != nullptr && field->has_typing()) ||
         QApplication::activeModalWidget() != nullptr || QApplication::activePopupWidget() != nullptr ||
         QApplication::mouseButtons() != Qt::NoButton ||
         (typing != nullptr && typing->isModified() && !typing->isClearButtonEnabled());
}

}  // namespace

Autosave::Autosave(Workspace& workspace)
    : workspace_(workspace),
      bench_(workspace.bench),
      home_(journal_home(bench_)),
      survey_(survey_journals(bench_.project, home_)),
      journal_(bench_.project, bench_.history, home_),
      subscriptions_{bench_.documents_changed.subscribe([this] { journal_.catch_up(); })} {
  watch_timer_.callOnTimeout([this] { watch_files(); });
  watch_timer_.start(500);
  QTimer::singleShot(0, this, [this] { greet(); });
}

void Autosave::greet() {
  if (workspace_.window()->testAttribute(Qt::WA_DontShowOnScreen)) return;
  if (!survey_.lost.empty()) {
    offer(survey_.lost.front());
  } else if (survey_.running > 0) {
    inform(workspace_, "This project is open in another Skulk",
           "You can work in both. Each takes in what the other saves, and asks where both have edited one "
           "file.");
  }
}

void Autosave::offer(const LostWork& work) {
  const auto forget = [journal = work.journal] {
    std::error_code ignored;
    remove(journal, ignored);
  };
  const auto restore = [this, forget, drafts = work.drafts] {
    bench_.take_drafts("Restore edits", drafts);
    if (journal_.status()) forget();
    workspace_.show_hint(
        fmt::format("Restored your edits to {}. They are not saved yet.", counted(drafts.size(), "file")));
    files_have_changed_ = true;
  };
  show_recovery_dialog(workspace_, work.drafts, restore, forget);
}

void Autosave::watch_files() {
  if (is_in_mid_gesture(bench_)) return;
  warn_if_unprotected();
  decltype(times_) times;
  for (const Document& document : bench_.project.documents())
    times[document.path] = time_written(bench_.project.folder() / document.path);
  // Only once they have come to rest, since a file may be half written.
  if (times != times_) {
    times_ = std::move(times);
    files_have_changed_ = true;
  } else if (std::exchange(files_have_changed_, false) &&
             std::ranges::any_of(bench_.project.documents(), [&](const Document& each) {
               return bench_.project.changed_on_disk(each);
             })) {
    read_changed_files();
  }
}

void Autosave::warn_if_unprotected() {
  if (journal_.status()) has_warned_ = false;
  if (journal_.status() || !bench_.has_unsaved_edits() || std::exchange(has_warned_, true)) return;
  tell(workspace_, "Your edits would not survive a crash",
       fmt::format("Skulk notes each edit in the project's {} folder, but {}.\n\nYour edits are still here.",
                   local_folder, journal_.status().error()));
}

void Autosave::read_changed_files() {
  if (QApplication::activeModalWidget() != nullptr || bench_.history.previewing()) {
    files_have_changed_ = true;
    return;
  }
  if (const std::size_t count = bench_.reload_changed_files(); count > 0)
    workspace_.show_hint(fmt::format("Read {} that changed on disk.", counted(count, "file")));
  bool is_news = false;
  const std::vector<Clash> clashes = find_clashes(bench_.project);
  for (const Clash& clash : clashes) {
    const auto written = time_written(bench_.project.folder() / clash.draft.path);
    is_news = std::exchange(asked_[clash.draft.path], written) != written || is_news;
  }
  if (is_news) show_clash_dialog(workspace_, clashes, [] {});
}

void Autosave::save(const std::function<void()>& next) {
  Workspace::commit_typing();
  if (bench_.level() != nullptr) bench_.level()->tools.commit();
  bench_.history.cancel_preview();
  if (const std::vector<Clash> clashes = find_clashes(bench_.project); !clashes.empty())
    return show_clash_dialog(workspace_, clashes, [this, next] { save(next); });
  std::string reasons;
  for (const Diagnostic& failed : bench_.save())
    reasons += fmt::format("{}: {}\n", failed.file, failed.message);
  if (reasons.empty()) return next();
  tell(workspace_, "The project could not be saved",
       reasons + "\nYour edits are still here, and the files are as they were.");
}

}  // namespace skulk
