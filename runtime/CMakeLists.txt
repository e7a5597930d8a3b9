skulk_library(skulk_runtime FOLDERS world navigation physics senses behaviour animation gameplay movement camera staging
  PUBLIC skulk_schema
  PRIVATE system::Detour PkgConfig::Bullet)

file(GLOB_RECURSE deciding CONFIGURE_DEPENDS *.cpp *.h ../core/base/*.cpp ../core/base/*.h)
list(JOIN deciding "\n" lines)
file(CONFIGURE OUTPUT deciding.txt CONTENT "${lines}")
add_custom_command(OUTPUT build_id.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=build_id.cpp -DSOURCES=deciding.txt
    "-DTOOLCHAIN=${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}-${CMAKE_SYSTEM_PROCESSOR}"
    -P ${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake
  DEPENDS ${deciding} ${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake)
target_sources(skulk_runtime PRIVATE build_id.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/build_id.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
