#include <QApplication>

#include "app/cli/cli11.h"
#include "app/cli/commands/commands.h"
#include "app/cli/validators.h"
#include "core/platform/process.h"
#include "editors/qt/window/launch.h"

int main(int argc, char** argv) {
  skulk::prepare_console();
  skulk::Launch launch;
  CLI::App app("Skulk's editor for levels and game AI.", "skulk-editor");
  app.allow_windows_style_options(false);  // or /games/village would be an option
  app.set_version_flag("--version", "skulk-editor " SKULK_VERSION);
  CLI::Option* project =
      app.add_option("project", launch.project, "A project's folder, or a file in it")->type_name("");
  app.add_option("--open", launch.file, "A level, behaviour, animation or recording to show")
      ->type_name("FILE");
  app.add_option("--play", launch.play_seconds, "Start Play, and skip this far ahead")
      ->type_name("SECONDS")
      ->check(skulk::between(0, 86'400))
      ->needs(project);
  app.add_flag("--attach", launch.attaches, "Attach to the project's game, once one is running")
      ->needs(project)
      ->excludes("--play");
  CLI::Option* screenshot = app.add_option("--screenshot", launch.screenshot,
                                           "Save the window once it has loaded, baked and played, and exit")
                                ->type_name("PNG");
  app.add_option("--show", launch.shown,
                 "A sequence or rail of the level, or a clip or blend of the animation")
      ->type_name("ID")
      ->needs(project);
  app.add_flag("--course", launch.walks_course, "Walk the animation round the preview's course")
      ->needs(project)
      ->excludes("--show");
  CLI::Option* picture = app.add_option("--picture", launch.film.file, "Save a clean picture, and exit")
                             ->type_name("PNG")
                             ->needs(project)
                             ->excludes(screenshot);
  CLI::Option* video = app.add_option("--video", launch.film.file, "Save a video through ffmpeg, and exit")
                           ->type_name("MP4")
                           ->needs(project)
                           ->excludes(screenshot)
                           ->excludes(picture);
  launch.film.from = -1;
  app.add_option("--from,--at", launch.film.from, "Where the video starts, or the moment of the picture")
      ->type_name("SECONDS")
      ->check(skulk::between(0, 86'400));
  app.add_option("--to", launch.film.to, "Where the video ends")
      ->type_name("SECONDS")
      ->check(skulk::between(0, 86'400))
      ->needs(video);
  app.add_option("--fps", launch.film.frame_rate, "The video's frames a second, 30 by default")
      ->type_name("N")
      ->check(skulk::between(1, 60))
      ->needs(video);
  std::array<int, 2> size{launch.film.size.width(), launch.film.size.height()};
  app.add_option("--size", size, "Of the picture or the video, 1280x720 by default")
      ->type_name("WxH")
      ->delimiter('x')
      ->check(skulk::between(16, 8192));
  app.footer(
      "Examples:\n  skulk-editor game\n  skulk-editor game --open behaviours/guard.xml --play 5 --screenshot "
      "shot.png\n  skulk-editor game --show intro --video intro.mp4 --size 1920x1080");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? skulk::exit_fine : skulk::exit_usage;
  }

  launch.film.is_video = video->count() > 0;
  launch.film.size = {size[0], size[1]};

  int arguments_for_qt = 1;
  const QApplication application(arguments_for_qt, argv);
  QApplication::setOrganizationName("Skulk");
  QApplication::setApplicationName("Skulk");
  QApplication::setDesktopFileName("skulk-editor");
  QApplication::setApplicationVersion(SKULK_VERSION);
  return skulk::run_editor(launch);
}
