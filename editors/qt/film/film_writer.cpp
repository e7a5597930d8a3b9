#include "editors/qt/film/film_writer.h"

#include <QFileInfo>
#include <QStandardPaths>

#include "editors/qt/common/qt_values.h"

namespace skulk {

FilmWriter::FilmWriter(Footage& footage, FilmSettings settings, std::function<void(const Result<>&)> done)
    : footage_(footage),
      settings_(std::move(settings)),
      done_(std::move(done)),
      drafts_(qt((absolute_path(settings_.file).parent_path() / ".skulk-film-XXXXXX").string())) {
  if (settings_.is_video) {
    // H.264 needs even sizes.
    settings_.size = {settings_.size.width() & ~1, settings_.size.height() & ~1};
    frame_count_ = static_cast<int>(std::lround((std::min(settings_.to, footage.seconds) - settings_.from) *
                                                static_cast<float>(settings_.frame_rate)));
  }
  timer_.callOnTimeout([this] {
    const Result<bool> is_whole = go_on();
    if (is_whole && !*is_whole) return;
    timer_.stop();
    done_(is_whole.and_then([this](bool /*whole*/) { return publish(); }));
  });
  timer_.start(1);
}

FilmWriter::~FilmWriter() {
  ffmpeg_.kill();
  ffmpeg_.waitForFinished();
}

QString FilmWriter::draft() const {
  return drafts_.filePath("draft" + qt(settings_.file.extension().string()));
}

Result<> FilmWriter::start_ffmpeg() {
  if (frame_count_ < 1)
    return failure(
        "{} lasts {} s, so there is nothing to film in that time; play the level, or choose a sequence, a "
        "rail or a clip",
        footage_.title, format_number(snap(footage_.seconds, 0.01F)));
  const QString program = QStandardPaths::findExecutable("ffmpeg");
  if (program.isEmpty())
    return failure("a video needs ffmpeg, which is not on the PATH; install it, or save a picture");
  QStringList arguments{"-loglevel",
                        "error",
                        "-f",
                        "rawvideo",
                        "-pixel_format",
                        "rgba",
                        "-video_size",
                        QString("%1x%2").arg(settings_.size.width()).arg(settings_.size.height()),
                        "-framerate",
                        QString::number(settings_.frame_rate),
                        "-i",
                        "-"};
  // Most players show no other pixel format.
  if (lower_case(settings_.file.extension().string()) != ".gif") arguments << "-pix_fmt" << "yuv420p";
  // It runs in the drafts' folder, since it would read a path with a colon or a per cent sign as more than a
  // name.
  ffmpeg_.setWorkingDirectory(drafts_.path());
  ffmpeg_.start(program, arguments << QFileInfo(draft()).fileName());
  return {};
}

Result<bool> FilmWriter::go_on() {
  if (!drafts_.isValid()) return failure("it cannot be written; check its folder");
  if (settings_.is_video && !std::exchange(has_started_, true))
    return start_ffmpeg().map([] { return false; });
  if (settings_.is_video && ffmpeg_.state() == QProcess::NotRunning) {
    if (frame_ == frame_count_ && ffmpeg_.exitStatus() == QProcess::NormalExit && ffmpeg_.exitCode() == 0)
      return true;
    return failure("ffmpeg stopped, and said: {}; use a name that ends in .mp4, .webm or .gif",
                   ffmpeg_.readAllStandardError().trimmed().split('\n').front().toStdString());
  }
  // The next frame waits until ffmpeg has taken the last.
  if (frame_ == frame_count_ || ffmpeg_.bytesToWrite() > 0) return false;
  Result<bool> is_there = footage_.seek(
      std::min(settings_.from + static_cast<float>(frame_) / static_cast<float>(settings_.frame_rate),
               footage_.seconds));
  if (!is_there || !*is_there) return is_there;
  const QImage picture = footage_.draw(settings_.size).convertToFormat(QImage::Format_RGBX8888);
  if (picture.isNull()) return failure("nothing could be drawn; Skulk needs a display with OpenGL");
  ++frame_;
  if (!settings_.is_video) {
    if (!picture.save(draft())) return failure("it cannot be written; use a name that ends in .png or .jpg");
    return true;
  }
  ffmpeg_.write(reinterpret_cast<const char*>(picture.constBits()), picture.sizeInBytes());
  if (frame_ == frame_count_) ffmpeg_.closeWriteChannel();
  return false;
}

Result<> FilmWriter::publish() const {
  std::error_code error;
  rename(Path(draft().toStdString()), settings_.file, error);
  if (error) return failure("it cannot be written: {}; choose another name", error.message());
  return {};
}

}  // namespace skulk
