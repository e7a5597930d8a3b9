#include "editors/model/import/import_controller.h"

#include <algorithm>
#include <ranges>

#include "core/assets/animation_types.h"
#include "core/assets/solid_types.h"
#include "core/editing/prefabs.h"

namespace skulk {
namespace {

std::string reimport_label(std::size_t count, const std::string& first) {
  return "Reimport " + (count == 1 ? Path(first).filename().string() : counted(count, "model"));
}

/// Whether any document on disk mentions one of the files.
bool is_named_on_disk(const Project& project, std::span<const Path> files) {
  return std::ranges::any_of(files, [&](const Path& file) {
    const std::string path = file.lexically_relative(project.folder()).generic_string();
    return std::ranges::any_of(project.documents(), [&](const Document& document) {
      return document.saved && document.saved->find('"' + path + '"') != std::string::npos;
    });
  });
}

}  // namespace

ImportController::ImportController(Project& project, History& history, ModelLibrary& models)
    : project_(project),
      history_(history),
      models_(models),
      subscriptions_{
          models.replaced.subscribe([this](const std::string& file, const auto& before, const auto& after) {
            overwritten_[file].push_back({before, after});
          }),
          history.settled.subscribe([this] { announce_files(); })} {}

ImportController::~ImportController() {
  for (; !steps_.empty(); steps_.pop_back()) steps_.back()->files.reset();
}

void ImportController::commit(std::string label, std::unique_ptr<FileChange> files, const History::Edit& edit,
                              History::Effect also) {
  commit(std::move(label), Step{std::move(files)}, edit, std::move(also));
}

void ImportController::commit(std::string label, Step made, const History::Edit& edit, History::Effect also) {
  // The history has dropped these.
  std::erase_if(steps_, [](const auto& step) {
    return step.use_count() == 1 && step->files->is_kept() && step->is_done == step->files->is_written();
  });
  for (const auto& step : steps_) {
    if (!step->is_done && step->files->is_written()) step->files->give_way_to(*made.files);
  }
  const auto step = steps_.emplace_back(std::make_shared<Step>(std::move(made)));
  history_.apply(
      std::move(label),
      [&](Transaction& transaction) {
        edit(transaction);
        step->needs_save = !transaction.changes().empty();
      },
      [this, step, also = std::move(also)](bool is_done) {
        if (also) also(is_done);
        set_done(*step, is_done);
      });
  set_done(*step, true);
  announce_files();
}

void ImportController::set_done(Step& step, bool is_done) {
  step.is_done = is_done;
  // A crash must not leave a saved level without its model.
  if (is_done || !is_named_on_disk(project_, step.files->created())) {
    if (const Result<> written = step.files->set_written(is_done); !written) failed(written.error());
  }
  if (step.saved ? swap_saved(*step.saved, is_done) : !step.needs_save) step.files->keep();
  if (models_.reload_changed(ModelLibrary::Cause::own_write)) became_busy();
  have_files_changed_ = true;
}

bool ImportController::swap_saved(const SavedTexts& texts, bool is_done) {
  FileContents files;
  for (const auto& [path, versions] : texts) {
    const Document* document = project_.document(path);
    if (document == nullptr || document->saved != versions.at(is_done ? 0 : 1) ||
        project_.changed_on_disk(*document))
      return false;
    files[project_.folder() / path] = versions.at(is_done ? 1 : 0);
  }
  if (!swap_files(std::move(files))) return false;
  for (const auto& [path, versions] : texts)
    project_.rebase(*project_.document(path), versions.at(is_done ? 1 : 0));
  return true;
}

ImportController::SavedTexts ImportController::follow_on_disk(
    const std::map<std::string, std::vector<ModelVersions>>& models) const {
  Project saved(project_.folder(), {});
  for (const Document& document : project_.documents()) {
    if (!is_behaviour(document.kind) && document.saved)
      saved.open(Draft{document.path, *document.saved, *document.saved});
  }
  expand_prefabs(saved);
  History(saved).apply("", [&](Transaction& edit) {
    for (const auto& [file, versions] : models) follow_model(edit, file, versions);
  });
  SavedTexts texts;
  for (const Document& document : saved.documents()) {
    if (saved.is_modified(document))
      texts[document.path] = {*document.saved, write_document(document, saved.elements())};
  }
  return texts;
}

void ImportController::announce_files() {
  if (std::exchange(have_files_changed_, false)) files_changed();
}

void ImportController::follow_save() {
  for (const auto& step : steps_ | std::views::reverse) {
    if (step->is_done != step->files->is_written()) set_done(*step, step->is_done);
    step->files->keep();
  }
}

std::optional<std::string> ImportController::copy_of(const Path& source) const {
  const Path& folder = project_.folder();
  if (lies_in(folder, source)) return std::nullopt;
  std::optional<std::string> namesake;
  for (const auto& [file, purposes] : models_in_use(project_)) {
    const std::optional<ModelSource> known = source_of(folder, file);
    if (known && resolved(known->file) == resolved(source)) return file;
    if (Path(file).filename() == source.filename() && (!known || !known->exists())) namesake = file;
  }
  return namesake;
}

void ImportController::reimport(const std::map<std::string, Path>& models) {
  for (const auto& [file, source] : models) orders_[file] = {Wish::always, source};
  became_busy();
}

bool ImportController::reimport_selection(std::span<const Handle> selection) {
  std::map<std::string, Path> models;
  for (const Handle selected : selection) {
    for (const Handle element : project_.elements().subtree(selected)) {
      const TypeDecl* type = project_.type_of(element);
      if (type == &mesh_type) models[project_[element][mesh_type.file]];
      if (type == &animation_type || type == &source_type) models[project_[element][animation_type.model]];
    }
  }
  if (models.empty()) {
    for (const auto& [file, purposes] : models_in_use(project_)) {
      if (source_of(project_.folder(), file)) models[file];
    }
  }
  reimport(models);
  return !models.empty();
}

bool ImportController::watch_sources() {
  const Path& folder = project_.folder();
  for (const auto& [file, purposes] : models_in_use(project_)) {
    const auto [place, is_new] = watches_.try_emplace(file);
    Watch& watch = place->second;
    const auto note_written = time_written(source_note_of(folder / file));
    const bool has_new_note = std::exchange(watch.note_written, note_written) != note_written;
    if (has_new_note) watch.source = source_of(folder, file);
    if (!watch.source) continue;
    Times times;
    for (const auto& [path, hash] : watch.source->hashes) times.push_back(time_written(path));
    // A new note comes from an import, an undo or a pull, and none of those should start a reimport.
    if (has_new_note) watch.handled = times;
    if (is_new) orders_.try_emplace(file);
    // An exporter may still be writing until the times have stood for one look.
    if (std::exchange(watch.seen, times) == times && std::exchange(watch.handled, times) != times)
      orders_[file].wish = std::max(orders_[file].wish, Wish::if_changed);
  }
  return !orders_.empty();
}

void ImportController::start_orders() {
  job_.start([orders = std::exchange(orders_, {}), folder = project_.folder(),
              in_use = models_in_use(project_)](Progress& progress) {
    std::vector<Outcome> outcomes;
    progress.total = orders.size();
    for (const auto& [file, order] : orders) {
      const std::optional<ModelSource> known = source_of(folder, file);
      const bool is_wanted = order.wish == Wish::always || (known && known->has_changed());
      ++progress.done;
      if (progress.cancelled || !in_use.contains(file) || !is_wanted) continue;
      if (order.wish == Wish::compare) {
        outcomes.push_back({file});
      } else if (!order.source.empty() || (known && known->exists())) {
        outcomes.push_back(
            {file, prepare_reimport(folder, file, order.source.empty() ? known->file : order.source,
                                    in_use.at(file), progress)});
      } else {
        outcomes.push_back(
            {file, failure("its source is not on this computer; import the new file, and choose Reimport")});
      }
    }
    return outcomes;
  });
}

void ImportController::cancel() {
  job_.cancel();
  orders_.clear();
}

void ImportController::poll() {
  if (auto finished = job_.poll()) apply(std::move(*finished));
  if (!job_.is_running() && !orders_.empty()) start_orders();
  if (!overwritten_.empty() && !models_.loading()) follow_overwritten();
}

void ImportController::apply(std::vector<Outcome> outcomes) {
  std::vector<std::string> differing;
  std::vector<ReimportReport> reports;
  std::map<std::string, std::vector<ModelVersions>> written;
  auto files = std::make_unique<FileChange>();
  for (auto& [file, reimport] : outcomes) {
    if (!reimport) {
      differing.push_back(file);
    } else if (*reimport && std::ranges::all_of((*reimport)->files, [](const auto& each) {
                 return read_file(each.first, max_model_bytes) == *each.second;
               })) {
      reports.push_back({file, std::vector<std::string>{"Its source has not changed."}});
    } else if (const Result<> done =
                   reimport->and_then([&](Reimport& each) { return files->write(std::move(each.files)); })) {
      written[file] = (*reimport)->versions;
    } else {
      reports.push_back({file, tl::unexpected(done.error())});
    }
  }
  if (!written.empty()) {
    commit(reimport_label(written.size(), written.begin()->first),
           Step{std::move(files), follow_on_disk(written)},
           [&](Transaction& edit) {
             for (const auto& [file, versions] : written) {
               std::vector<std::string> lines = follow_model(edit, file, versions);
               if (lines.empty()) lines.emplace_back("Its shapes, names and textures are as before.");
               reports.push_back({file, std::move(lines)});
             }
           },
           {});
  }
  if (!reports.empty()) reimported(reports);
  if (!differing.empty()) outdated(differing);
}

void ImportController::follow_overwritten() {
  auto models = std::exchange(overwritten_, {});
  // A pull brings the documents that go with a model.
  if (std::ranges::any_of(project_.documents(),
                          [&](const Document& each) { return project_.changed_on_disk(each); }))
    return;
  std::erase_if(models, [&, in_use = models_in_use(project_)](const auto& model) {
    const std::optional<ModelSource> source = source_of(project_.folder(), model.first);
    return !in_use.contains(model.first) || (source && source->matches(project_.folder() / model.first));
  });
  if (models.empty()) return;
  std::vector<ReimportReport> reports;
  history_.apply(reimport_label(models.size(), models.begin()->first), [&](Transaction& edit) {
    for (const auto& [file, versions] : models) {
      if (auto lines = follow_model(edit, file, versions); !lines.empty())
        reports.push_back({file, std::move(lines)});
    }
  });
  // A checkout may write a file again just as it was.
  if (!reports.empty()) reimported(reports);
}

}  // namespace skulk
