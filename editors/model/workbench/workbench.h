#pragma once

#include <chrono>
#include <set>

#include "editors/compiler/project/project_files.h"
#include "editors/model/analysis/debugger.h"
#include "editors/model/analysis/exposure_controller.h"
#include "editors/model/analysis/playtest_board.h"
#include "editors/model/analysis/sneak_controller.h"
#include "editors/model/analysis/study_controller.h"
#include "editors/model/analysis/tuning_controller.h"
#include "editors/model/analysis/why_controller.h"
#include "editors/model/base/bookmarks.h"
#include "editors/model/import/import_controller.h"
#include "editors/model/level/view_memory.h"
#include "editors/model/play/play_control.h"
#include "editors/model/play/query_previewer.h"
#include "editors/model/tools/tool_box.h"
#include "editors/model/workbench/game_attachment.h"

namespace skulk {

/// A level that is open in a viewport, with its tools and its Play.
struct OpenLevel {
  OpenLevel(const Document& document, const Project& project, History& history, Selection& selection,
            ModelLibrary& models, const NodeLibrary& library);

  const Document& document;
  LevelSession session;
  Bookmarks bookmarks;
  ToolBox tools;
  PlayControl play;
  QueryPreviewer queries{session, play};
  WhyController why{session, play};
  ExposureController exposure;
  SneakController sneak;
  ViewMemory view{session};
};

/// An open project: everything that the editor's window shows and does, without the window.
class Workbench {
 public:
  /// A file that cannot be read becomes a problem; the rest of the project still opens.
  explicit Workbench(const Path& folder);
  /// Selects the constructor for trees and charts outside any project, which opens nothing yet.
  struct Loose {};
  ~Workbench() { attachment.detach(); }
  Workbench(const Path& folder, Loose /*unused*/);
  [[nodiscard]] bool is_loose() const { return project.document(project_file) == nullptr; }

  /// The level that commands, panels and Play work on. Null if no level could be opened.
  [[nodiscard]] OpenLevel* level() const { return level_; }
  /// Makes a level the current one, if it is readable. The others stay open, but stop playing.
  void open_level(const Document& document);
  /// Closes the levels that `is_wanted` rejects, except the current one. Unsaved edits stay in the project.
  void close_levels(const std::function<bool(const Document&)>& is_wanted);
  /// Writes a new level, prefab, tree or chart, and adds it to the project. Without a text, it is a blank
  /// one.
  Result<const Document*> create(DocumentKind kind, std::string_view name, std::string_view text = {});

  /// Reads a file that has just been written into the project.
  const Document& take_in(const std::string& path, DocumentKind kind);
  /// Opens a tree or a chart from anywhere, without copying it into the project.
  Result<const Document*> open_behaviour(const Path& file);

  void run_playtests(std::span<const Document* const> documents);

  [[nodiscard]] bool has_unsaved_edits() const;

  Diagnostics save();
  /// Reloads the files that other programs have changed, except those with unsaved edits. Returns how many
  /// were reloaded.
  std::size_t reload_changed_files();

  /// Replaces documents by drafts of them, as one undo step. If a document or a draft cannot be read, there
  /// is no such step, and the undo history is cleared.
  void take_drafts(std::string label, std::span<const Draft> drafts);
  /// Points the camera at the selection once every model has loaded.
  void frame_when_loaded() { frame_when_loaded_ = true; }
  /// Starts loading the models again that have changed on disk, and reimporting those whose sources have.
  void reload_changed_models();

  /// Moves background work along: loading, baking, checking, and a Play that waits for them.
  void poll();
  /// Whether poll has anything left to do.
  [[nodiscard]] bool busy() const;
  [[nodiscard]] const Diagnostics& problems() const { return problems_; }
  /// The project's brains as of the last check.
  [[nodiscard]] const std::vector<BrainSources>& brains() const { return brains_; }

  const NodeLibrary library;
  Project project;
  History history;
  Selection selection;
  ModelLibrary models;
  Debugger debugger{project, history, library};
  PlaytestBoard playtests{project, history, models, library};
  StudyController studies{project, history, models, library};
  TuningController tuning{project, history, models, library};
  ImportController imports{project, history, models};
  GameAttachment attachment{*this};
  bool bakes_automatically = true;

  Signal<const Document&> level_closing;
  Signal<> level_opened;       ///< The current level is another, or none.
  Signal<> documents_changed;  ///< A document was added, reloaded or saved.
  Signal<> checked;            ///< After each edit, load and bake.
  Signal<> problems_changed;
  Signal<> became_busy;

 private:
  void leave_level();
  void note_troubles();
  /// Releases every handle while `read` reloads documents, and then restores the view.
  void start_afresh(const std::function<void()>& read);
  void request_check();
  void check();
  /// During a drag: checks only the objects that the drag has touched, and keeps the other problems.
  void check_touched();
  [[nodiscard]] bool wants_bake() const;
  [[nodiscard]] std::span<NavQuery> navigation_to_check() const;

  std::list<OpenLevel> levels_;
  OpenLevel* level_ = nullptr;
  Diagnostics problems_;
  std::vector<BrainSources> brains_;
  std::set<Handle> touched_;  ///< The objects that have changed since the last check.
  bool check_wanted_ = true;
  std::chrono::steady_clock::duration check_took_{};
  std::chrono::steady_clock::time_point check_due_;
  bool frame_when_loaded_ = false;
  Subscription history_subscription_;
  Subscription study_subscription_;
  Subscription breakpoint_subscription_;
  Subscription tuning_subscription_ = tuning.changed.subscribe([this] { became_busy(); });
  std::array<Subscription, 2> import_subscriptions_{
      imports.became_busy.subscribe([this] { became_busy(); }),
      imports.files_changed.subscribe([this] { documents_changed(); })};
  std::vector<Subscription> level_subscriptions_;
};

}  // namespace skulk
