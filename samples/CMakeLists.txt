skulk_sources(sources generator)
add_executable(skulk-generator ${sources})
target_link_libraries(skulk-generator PRIVATE skulk_core skulk_world)
target_compile_options(skulk-generator PRIVATE -O0) # it runs for a moment, and seldom

if(SKULK_TESTS)
  # The host game has a CMake project of its own. Here it only meets the warnings and the linter.
  find_package(SDL2 REQUIRED)
  add_executable(gem-run host/main.c host/game.c host/draw.c)
  target_link_libraries(gem-run PRIVATE skulk_options skulk_shared SDL2::SDL2 m)
endif()
