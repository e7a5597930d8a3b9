#include "core/editing/journal.h"

#include <algorithm>
#include <random>
#include <set>

#include "core/storage/storage.h"

namespace skulk {
namespace {

constexpr std::uintmax_t max_journal_bytes = 2048 * mebibyte;

struct JournalRecord {
  /// Replaces the middle of a file's draft.
  struct Splice {
    std::string path;
    std::string base;  ///< If not empty, the draft starts again from this.
    std::uint64_t kept_front = 0;
    std::uint64_t kept_back = 0;
    std::string middle;
    SKULK_FIELDS(path, base, kept_front, kept_back, middle)
  };
  std::vector<Splice> splices;
  SKULK_FIELDS(splices)
};

JournalRecord::Splice splice_between(const Draft* old, const Draft& now) {
  const bool starts_again = old == nullptr || old->base != now.base;
  std::string_view before = starts_again ? now.base : old->text;
  std::string_view after = now.text;
  const auto front = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  before.remove_prefix(front);
  after.remove_prefix(front);
  const auto back = static_cast<std::size_t>(
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin());
  after.remove_suffix(back);
  return {now.path, starts_again ? now.base : "", front, back, std::string(after)};
}

/// Null if another version of Skulk wrote it.
std::optional<std::map<std::string, Draft>> replay_journal(std::string_view bytes) {
  std::map<std::string, Draft> drafts;
  for (std::string sealed; archive::read(bytes, sealed);) {
    const auto record = from_bytes<JournalRecord>(sealed);
    if (!record && drafts.empty()) return std::nullopt;
    if (!record) break;
    for (const auto& [path, base, front, back, middle] : record->splices) {
      Draft& draft = drafts[path];
      if (!base.empty()) draft = {path, base, base};
      if (front > draft.text.size() || back > draft.text.size() - front) return std::nullopt;
      draft.text.replace(front, draft.text.size() - front - back, middle);
    }
  }
  return drafts;
}

Path new_journal_in(const Path& folder) {
  return folder / fmt::format("{:08x}.journal", std::random_device()());
}

Path journal_folder(const Path& home) {
  return home / local_folder / "journals";
}

}  // namespace

Journal::Journal(const Project& project, History& history, const Path& home)
    : project_(project),
      history_(history),
      path_(new_journal_in(journal_folder(home))),
      subscription_(history.changed.subscribe([this](const Changes& changes, ChangeCause cause) {
        if (cause == ChangeCause::preview || cause == ChangeCause::cancel) return;
        std::set<const Document*> touched;
        for (const Change& change : changes) {
          if (change.after && !change.after->is_derived())
            touched.insert(&project_.document_of(change.handle));
        }
        note(std::vector(touched.begin(), touched.end()));
      })) {
  status_ = start_over();
}

Journal::~Journal() {
  std::error_code ignored;
  if (file_) remove(path_, ignored);
}

void Journal::catch_up() {
  if (history_.previewing()) return;
  std::vector<const Document*> documents;
  for (const Document& document : project_.documents()) {
    if (drafts_.contains(document.path) || project_.is_modified(document)) documents.push_back(&document);
  }
  note(documents);
}

void Journal::note(std::span<const Document* const> documents) {
  JournalRecord record;
  for (const Document* document : documents) {
    const auto found = drafts_.find(document->path);
    const Draft* old = found == drafts_.end() ? nullptr : &found->second;
    if (document->error && old == nullptr) continue;
    Draft draft = document->error ? Draft{old->path, old->base, old->base}
                                  : Draft{document->path, *document->saved,
                                          write_document(*document, project_.elements())};
    if (old == nullptr ? draft.text == draft.base : draft.text == old->text && draft.base == old->base)
      continue;
    record.splices.push_back(splice_between(old, draft));
    drafts_[document->path] = std::move(draft);
  }
  std::erase_if(drafts_, [](const auto& entry) { return entry.second.text == entry.second.base; });
  if (record.splices.empty() && status_) return;

  std::size_t needed = mebibyte;
  for (const auto& [path, draft] : drafts_) needed += draft.base.size() + draft.text.size();
  // The local folder may have been deleted, and a failed write may have left half a record.
  const bool is_sound = status_ && is_still_linked(file_.get());
  status_ = is_sound && size_ < 4 * needed ? append(file_.get(), to_bytes(record)) : start_over();
  if (status_)
    flusher_.request([file = file_, folder = path_.parent_path()] {
      flush_to_disk(file.get());
      flush_folder(folder);
    });
}

Result<> Journal::append(std::FILE* file, std::string_view record) {
  std::string bytes;
  archive::write(bytes, std::string(record));
  size_ += bytes.size();
  if (std::fwrite(bytes.data(), bytes.size(), 1, file) != 1 || std::fflush(file) != 0) return write_failure();
  return {};
}

Result<> Journal::start_over() {
  if (Result<> local = check_local_path(path_); !local) return local;
  std::error_code error;
  create_directories(path_.parent_path(), error);
  if (error) return failure("{} cannot be made ({})", local_folder, error.message());
  // Locked and whole before it gets its name, so that nobody takes it for a dead editor's.
  // The name is a new one, since Windows cannot replace a file that is open.
  const Path next = new_journal_in(path_.parent_path());
  const Path fresh = Path(next).replace_extension("new");
  OpenFile file = open_stream(fresh, OpenMode::create);
  if (!file || !try_lock_file(file.get())) return write_failure();
  JournalRecord record;
  for (const auto& [path, draft] : drafts_) record.splices.push_back(splice_between(nullptr, draft));
  size_ = 0;
  Result<> written = append(file.get(), to_bytes(record));
  if (written) error = replace_file(fresh, next);
  if (error) written = write_failure(error);
  if (written) {
    remove(std::exchange(path_, next), error);
    file_ = std::move(file);
  }
  remove(fresh, error);
  return written;
}

JournalSurvey survey_journals(const Project& project, const Path& home) {
  JournalSurvey survey;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(journal_folder(home), error), end; entry != end;
       entry.increment(error)) {
    const Path& path = entry->path();
    if (path.extension() != ".journal" || !check_local_path(path) || !entry->is_regular_file(error)) continue;
    const OpenFile file = open_stream(path, OpenMode::update);
    if (!file || !try_lock_file(file.get())) {
      ++survey.running;
      continue;
    }
    const auto bytes = read_file(path, max_journal_bytes);
    auto drafts = bytes ? replay_journal(*bytes) : std::nullopt;
    if (!drafts) continue;
    LostWork work{path};
    for (auto& [name, draft] : *drafts) {
      // Only trees and charts are ever edited outside a project.
      const std::optional<DocumentKind> kind = document_kind(draft.path);
      if (!kind || (!is_behaviour(*kind) && !lies_in(project.folder(), project.folder() / draft.path) &&
                    project.document(draft.path) == nullptr))
        continue;
      if (draft.text != draft.base && read_file(project.folder() / draft.path) != draft.text)
        work.drafts.push_back(std::move(draft));
    }
    if (work.drafts.empty()) {
      remove(path, error);
    } else {
      survey.lost.push_back(std::move(work));
    }
  }
  std::ranges::sort(survey.lost, std::greater(),
                    [](const LostWork& work) { return time_written(work.journal); });
  return survey;
}

}  // namespace skulk
