cmake_minimum_required(VERSION 3.25)
project(Skulk VERSION 0.1.0 LANGUAGES C CXX)

option(SKULK_EDITOR "Build the Qt editor" ON)
option(SKULK_TESTS "Build the tests and benchmarks" ON)
option(SKULK_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(core)
add_subdirectory(runtime)
add_subdirectory(editors)
add_subdirectory(app)
if(SKULK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
