# What `cmake --install` brings on every system. Everything finds the rest by relative paths, so a prefix can be moved.
include(CMakePackageConfigHelpers)

install(FILES runtime/api/skulk.h runtime/bindings/cpp/skulk.hpp DESTINATION include)
install(DIRECTORY runtime/bindings/csharp DESTINATION share/skulk FILES_MATCHING PATTERN *.cs PATTERN *.csproj)
write_basic_package_version_file(SkulkConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES packaging/SkulkConfig.cmake ${PROJECT_BINARY_DIR}/SkulkConfigVersion.cmake DESTINATION lib/cmake/Skulk)
install(DIRECTORY samples/ DESTINATION share/skulk
  PATTERN .skulk EXCLUDE PATTERN .godot EXCLUDE PATTERN addons EXCLUDE PATTERN generator EXCLUDE PATTERN build EXCLUDE REGEX "/samples/CMakeLists.txt$" EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/skulk)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/skulk)

include(${CMAKE_CURRENT_LIST_DIR}/Install${CMAKE_SYSTEM_NAME}.cmake)
