#include "editors/qt/window/recent_projects.h"

#include <QDir>
#include <QFileInfo>
#include <QSettings>

#include "core/assets/project.h"
#include "editors/qt/common/qt_values.h"

namespace skulk {

namespace {
constexpr auto recent_setting = "recent";
constexpr int most_recent = 8;
}  // namespace

QStringList recent_projects() {
  QStringList folders = QSettings().value(recent_setting).toStringList();
  folders.removeIf([](const QString& folder) { return !QFileInfo::exists(folder + '/' + qt(project_file)); });
  return folders;
}

void remember_project(const Path& folder) {
  QStringList folders = recent_projects();
  folders.prepend(QDir::toNativeSeparators(QFileInfo(qt(folder.string())).canonicalFilePath()));
  folders.removeDuplicates();
  QSettings().setValue(recent_setting, folders.mid(0, most_recent));
}

}  // namespace skulk
