include(GoogleTest)

skulk_library(skulk_test_support FOLDERS support
  PUBLIC skulk_commands skulk_shared GTest::gmock rapidcheck nlohmann_json::nlohmann_json PRIVATE system::draco system::meshoptimizer)
target_compile_definitions(skulk_test_support PUBLIC SKULK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
skulk_optimise(skulk_test_support -O0 PUBLIC) # quick to build; the libraries under test are optimised

set_source_files_properties(support/generated_building.cpp support/walk_grid.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)

set_source_files_properties(support/testing.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # it may include windows.h

set(test_seconds 900)
if(sanitizers)
  set(test_seconds 3600) # ThreadSanitizer makes a test up to twenty times as slow
endif()

# skulk_tests(NAME FOLDERS dir... LIBRARIES lib... [PROPERTIES name value...])
function(skulk_tests name)
  cmake_parse_arguments(arg "" "" "FOLDERS;LIBRARIES;PROPERTIES" ${ARGN})
  skulk_sources(sources ${arg_FOLDERS})
  skulk_program(${name} ${sources})
  target_link_libraries(${name} PRIVATE skulk_test_support ${arg_LIBRARIES})
  skulk_precompile(${name} <gmock/gmock.h> <nlohmann/json.hpp> <regex> core/assets/level_types.h editors/model/workbench/workbench.h)
  add_dependencies(${name} skulk skulk-generator)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT ${test_seconds} ${arg_PROPERTIES})
endfunction()

string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
skulk_tests(skulk-tests FOLDERS core runtime editors/compiler editors/analysis editors/model app determinism ${system}
  LIBRARIES GTest::gmock_main system::Recast system::Detour pugixml::pugixml $<TARGET_NAME_IF_EXISTS:assimp::assimp>)
target_compile_definitions(skulk-tests PRIVATE SKULK_BUILD_DIR="${PROJECT_BINARY_DIR}" SKULK_SANITIZERS="${sanitizers}")
target_include_directories(skulk-tests SYSTEM PRIVATE ${RECAST_INCLUDE})
skulk_program(skulk-c-player runtime/api/c_player.c)
target_link_libraries(skulk-c-player PRIVATE skulk_options skulk_static ${sanitizers})
skulk_program(skulk-counting-player runtime/api/counting_player.c)
target_link_libraries(skulk-counting-player PRIVATE skulk_options skulk_shared)
skulk_program(skulk-faulty-importer programs/faulty_importer.cpp)
target_link_libraries(skulk-faulty-importer PRIVATE skulk_base)
target_compile_options(skulk-faulty-importer PRIVATE $<$<BOOL:${sanitizers}>:-fno-sanitize=all>)
add_dependencies(skulk-tests skulk-c-player skulk-counting-player skulk-faulty-importer)
if(SKULK_EDITOR)
  # The windows share one display, and only one of them can have the keyboard. So they start first, beside the other tests.
  skulk_tests(skulk-ui-tests FOLDERS editors/qt LIBRARIES skulk_qt Qt6::Test PROPERTIES RESOURCE_LOCK display COST 1000 LABELS window)
  add_dependencies(skulk-ui-tests skulk-editor gem-run)
  target_compile_options(skulk-ui-tests PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-reference>) # it suspects each find("name")
endif()

if(WIN32)
  # The tests' shell is Linux's, and finds each program by its plain name. Debian's Wine crashes if TMPDIR is set.
  foreach(name skulk skulk-editor skulk-generator skulk-c-player skulk-counting-player gem-run)
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bin/${name} CONTENT "#!/bin/sh\nexec env -u TMPDIR wine \"$0.exe\" \"$@\"\n"
      FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endforeach()
endif()
if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_library(skulk-skewed-libm MODULE linux/skewed_libm.c)
set_target_properties(skulk-skewed-libm PROPERTIES PREFIX "" C_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_compile_options(skulk-skewed-libm PRIVATE -fno-sanitize=all) # it is preloaded into programs that have none
target_link_options(skulk-skewed-libm PRIVATE -fno-sanitize=all)
target_link_libraries(skulk-skewed-libm PRIVATE skulk_options m ${CMAKE_DL_LIBS})
add_dependencies(skulk-tests skulk-skewed-libm)

skulk_sources(sources bench)
add_executable(skulk-bench ${sources} support/generated_building.cpp)
add_dependencies(skulk-bench skulk) # it imports models
target_link_libraries(skulk-bench PRIVATE skulk_commands skulk_shared nlohmann_json::nlohmann_json benchmark::benchmark_main pugixml::pugixml system::Recast system::Detour system::DetourCrowd)

target_compile_definitions(skulk-bench PRIVATE SKULK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

find_package(behaviortree_cpp QUIET)
if(behaviortree_cpp_FOUND)
  target_link_libraries(skulk-bench PRIVATE BT::behaviortree_cpp)
  target_compile_definitions(skulk-bench PRIVATE SKULK_HAS_BTCPP)
endif()

find_path(OZZ_INCLUDE ozz/animation/runtime/sampling_job.h)
if(OZZ_INCLUDE)
  foreach(name animation_offline animation base)
    find_library(OZZ_${name} NAMES ozz_${name}_r ozz_${name} REQUIRED)
    target_link_libraries(skulk-bench PRIVATE ${OZZ_${name}})
  endforeach()
  target_include_directories(skulk-bench SYSTEM PRIVATE ${OZZ_INCLUDE})
  target_compile_definitions(skulk-bench PRIVATE SKULK_HAS_OZZ)
endif()

if(SKULK_FUZZ)
  add_executable(skulk-fuzz fuzz/fuzz.cpp)
  target_link_libraries(skulk-fuzz PRIVATE skulk_commands)
  target_link_options(skulk-fuzz PRIVATE -fsanitize=fuzzer)
  target_compile_definitions(skulk-fuzz PRIVATE SKULK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_executable(skulk-pack-fuzz fuzz/pack_fuzz.cpp)
  target_include_directories(skulk-pack-fuzz PRIVATE ../runtime/api)
  target_link_libraries(skulk-pack-fuzz PRIVATE skulk_api)
  target_link_options(skulk-pack-fuzz PRIVATE -fsanitize=fuzzer)
  add_executable(skulk-recording-fuzz fuzz/recording_fuzz.cpp)
  target_include_directories(skulk-recording-fuzz PRIVATE ../runtime/api)
  target_link_libraries(skulk-recording-fuzz PRIVATE skulk_commands)
  target_link_options(skulk-recording-fuzz PRIVATE -fsanitize=fuzzer)
  add_executable(skulk-link-fuzz fuzz/link_fuzz.cpp)
  target_include_directories(skulk-link-fuzz PRIVATE ../runtime/api)
  target_link_libraries(skulk-link-fuzz PRIVATE skulk_api skulk_analysis)
  target_link_options(skulk-link-fuzz PRIVATE -fsanitize=fuzzer)
endif()
