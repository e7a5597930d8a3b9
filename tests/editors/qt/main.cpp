#include <QApplication>
#include <QSettings>

#include <gtest/gtest.h>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "tests/support/testing.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();

  // The user's own settings are neither read nor changed.
  const skulk::ScratchFolder settings;
  skulk::set_environment("XDG_CONFIG_HOME", settings.path.string());  // for the editors that tests start
  QSettings::setDefaultFormat(QSettings::IniFormat);                  // and not Windows' registry
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, skulk::qt(settings.path.string()));
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("Skulk");
  QApplication::setQuitOnLastWindowClosed(false);
  skulk::apply_theme();
  return RUN_ALL_TESTS();
}
