skulk_sources(sources generator)
skulk_program(skulk-generator ${sources})
target_link_libraries(skulk-generator PRIVATE skulk_core skulk_world)
skulk_optimise(skulk-generator -O0) # it runs for a moment, and seldom

if(TARGET SDL2::SDL2)
  # The host game has a CMake project of its own. Here it only meets the warnings and the linter.
  skulk_program(gem-run host/main.c host/game.c host/draw.c)
  target_link_libraries(gem-run PRIVATE skulk_options skulk_shared SDL2::SDL2 m)
endif()
