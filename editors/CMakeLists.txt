skulk_library(skulk_workbench FOLDERS workbench PUBLIC skulk_core skulk_runtime PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)

if(SKULK_EDITOR)
  skulk_library(skulk_ui FOLDERS common level graph tree chart animation table query playtest timeline analysis window
    PUBLIC skulk_workbench Qt6::Widgets Qt6::Quick Qt6::QuickWidgets Qt6::Quick3D Qt6::Svg Qt6::Multimedia)
  target_compile_definitions(skulk_ui PUBLIC QT_NO_KEYWORDS)
  # Widgets wait for people, so the time to build them matters more than their speed.
  if(sanitizers)
    target_compile_options(skulk_ui PRIVATE -O0)
  else()
    target_compile_options(skulk_ui PRIVATE -O1)
  endif()

  target_precompile_headers(skulk_ui PRIVATE <filesystem> <fmt/format.h> <glm/glm.hpp> <QtWidgets> <QQuickWidget>)

  file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.svg *.qss *.qml *.vert *.frag)
  qt_add_resources(skulk_ui skulk_resources PREFIX / FILES ${resources})
endif()
