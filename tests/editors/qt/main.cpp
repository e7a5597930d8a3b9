#include <QApplication>

#include <gtest/gtest.h>

#include "editors/qt/common/theme.h"
#include "tests/support/scratch_folder.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();

  // The user's own settings are neither read nor changed.
  const skulk::ScratchFolder settings;
  setenv("XDG_CONFIG_HOME", settings.path.c_str(), 1);
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("Skulk");
  QApplication::setQuitOnLastWindowClosed(false);
  skulk::apply_theme();
  return RUN_ALL_TESTS();
}
