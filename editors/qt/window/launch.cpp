#include "editors/qt/window/launch.h"

#include <QApplication>
#include <QMessageBox>
#include <QTimer>
#include <iostream>

#include "core/assets/animation_lookup.h"
#include "core/assets/level_types.h"
#include "editors/analysis/recording/recording_file.h"
#include "editors/compiler/pack/batch.h"
#include "editors/model/commands/analysis_commands.h"
#include "editors/qt/animation/animation_pane.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/graphics_driver.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/window/menus.h"

namespace skulk {

namespace {

/// Calls `next` once the project has loaded and baked.
void when_idle(Workspace& workspace, const std::function<void()>& next) {
  QTimer::singleShot(20, &workspace,
                     [&workspace, next] { workspace.bench.busy() ? when_idle(workspace, next) : next(); });
}

/// Leaves the level paused at that time, unless it cannot be played.
void play_until(Workspace& workspace, double seconds) {
  OpenLevel* level = workspace.bench.level();
  if (level == nullptr) return;
  level->play.play();
  level->play.pause();
  level->play.skip(steps_in(seconds));
}

void take_screenshot(MainWindow& window, const Path& file, int status) {
  // After the redraws that are still pending.
  QTimer::singleShot(200, &window, [&window, file, status] {
    const bool saved = window.grab().save(qt(file.string()), "PNG");
    QApplication::exit(saved ? status
                             : print_error(file, "the screenshot cannot be written; check its folder",
                                           {std::cout, std::cerr}));
  });
}

Result<> select_shown(Workspace& workspace, const Launch& launch) {
  Workbench& bench = workspace.bench;
  if (launch.file.extension() == recording_extension)
    return RecordingFile::read(launch.file).and_then([&](const RecordingFile& read) {
      return open_recording(bench, read);
    });
  // What is filmed must not depend on how the window was last left.
  if (!launch.film.file.empty()) bench.selection.set({});
  if (!launch.film.file.empty() && launch.file.empty()) workspace.show_level();
  auto* animation = dynamic_cast<AnimationPane*>(workspace.panes->active());
  if (launch.walks_course && animation == nullptr)
    return failure("--course is for an animation; name its file with --open");
  if (launch.walks_course) return animation->session.walk_course(true);
  if (launch.shown.empty()) return {};
  std::vector<Handle> choices;
  if (animation != nullptr) {
    choices = members_of(bench.project, animation->root, "motion");
  } else if (bench.level() != nullptr) {
    std::ranges::copy_if(objects_of(bench.project, bench.level()->session.root), std::back_inserter(choices),
                         [&](Handle object) {
                           return bench.project.type_of(object) == &sequence_type ||
                                  bench.project.type_of(object) == &rail_type;
                         });
  }
  std::vector<std::string_view> ids;
  for (const Handle each : choices) ids.push_back(bench.project[each].id());
  const auto found = std::ranges::find(ids, launch.shown);
  if (found == ids.end())
    return failure("there is no {} {}; {}", animation != nullptr ? "clip or blend" : "sequence or rail",
                   in_quotes(launch.shown),
                   suggest(launch.shown, ids, "check its id, and the file that --open names"));
  bench.selection.set({choices[static_cast<std::size_t>(found - ids.begin())]});
  return {};
}

void film(Workspace& workspace, FilmSettings settings, int status) {
  struct Filming {
    std::vector<std::unique_ptr<Footage>> choices;
    std::optional<FilmWriter> writer;
  };
  const auto filming = std::make_shared<Filming>(footage_in(workspace));
  const auto finish = [&workspace, filming, file = settings.file, status](const Result<>& saved) {
    const int code = saved ? status : print_error(file, saved.error(), {std::cout, std::cerr});
    QTimer::singleShot(0, &workspace, [filming, code] {
      filming->writer.reset();
      filming->choices.clear();
      QApplication::exit(code);
    });
  };
  if (filming->choices.empty())
    return finish(failure("there is nothing to show; name a level or an animation with --open"));
  Footage& footage = *filming->choices.front();
  if (settings.from < 0) settings.from = settings.is_video ? 0 : footage.now;
  filming->writer.emplace(footage, std::move(settings), finish);
}

void carry_out(MainWindow& window, const Launch& launch) {
  Workspace& workspace = *window.workspace();
  workspace.view_options.plays_sounds = !launch.is_batch();
  if (const Result<> shown = select_shown(workspace, launch); !shown) {
    print_error(launch.file.empty() ? launch.project : launch.file, shown.error(), {std::cout, std::cerr});
    if (launch.is_batch()) return QApplication::exit(exit_problem);
  }
  if (launch.play_seconds) play_until(workspace, *launch.play_seconds);
  if (launch.attaches) workspace.commands["attach"]->trigger();
  if (!launch.is_batch()) {
    if (const OpenLevel* level = workspace.bench.level();
        level != nullptr && level->play.session() != nullptr && launch.play_seconds)
      workspace.commands["play"]->trigger();
    return;
  }
  when_idle(workspace, [&] {
    const bool fine = print_diagnostics(workspace.bench.problems(), workspace.bench.project.folder(),
                                        {std::cout, std::cerr});
    const int status = fine ? exit_fine : exit_problem;
    launch.film.file.empty() ? take_screenshot(window, launch.screenshot, status)
                             : film(workspace, launch.film, status);
  });
}

int refuse_to_start(const Launch& launch) {
  constexpr auto reason =
      "Skulk needs OpenGL 3, which this display lacks. Install the graphics card's driver.";
  std::cerr << reason << '\n';
  if (!launch.is_batch()) QMessageBox::critical(nullptr, "Skulk", reason);
  return exit_problem;
}

}  // namespace

int run_editor(const Launch& launch) {
  apply_theme();
  if (graphics_driver() == GraphicsDriver::missing) return refuse_to_start(launch);
  MainWindow window;
  window.setAttribute(Qt::WA_DontShowOnScreen, !launch.film.file.empty());
  window.show();
  for (const Path* path : {&launch.project, &launch.file}) {
    // A recording waits until the project has loaded.
    if (path->empty() ||
        (path == &launch.file && window.workspace() != nullptr && path->extension() == recording_extension))
      continue;
    const Result<> opened =
        window.workspace() == nullptr ? window.load_project(*path) : window.open_file(*path);
    if (opened) continue;
    print_error(*path, opened.error(), {std::cout, std::cerr});
    if (launch.is_batch()) return exit_problem;
    tell(window, path->string() + " cannot be opened", opened.error());
    break;
  }
  if (window.workspace() != nullptr) {
    when_idle(*window.workspace(), [&] { carry_out(window, launch); });
  } else if (!launch.screenshot.empty()) {
    take_screenshot(window, launch.screenshot, exit_fine);
  }
  return QApplication::exec();
}

}  // namespace skulk
