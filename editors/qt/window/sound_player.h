#pragma once

#include <QAudioDevice>
#include <QMediaDevices>
#include <QSoundEffect>
#include <map>

#include "core/base/files.h"

namespace skulk {

/// Plays the sound cues of Play. Each file is loaded once.
class SoundPlayer {
 public:
  void play(const Path& file, float loudness) {
    if (QMediaDevices::defaultAudioOutput().isNull()) return;
    const auto [entry, is_new] = effects_.try_emplace(file);
    if (is_new)
      entry->second.setSource(QUrl::fromLocalFile(QString::fromStdString(absolute_path(file).string())));
    entry->second.setVolume(loudness * loudness);
    entry->second.play();
  }

  /// Drops the loaded sounds, so that a changed file is read again.
  void forget() { effects_.clear(); }

 private:
  std::map<Path, QSoundEffect> effects_;
};

}  // namespace skulk
