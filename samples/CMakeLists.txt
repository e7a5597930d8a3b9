skulk_sources(sources generator)
add_executable(skulk-generator ${sources})
target_link_libraries(skulk-generator PRIVATE skulk_core skulk_runtime nlohmann_json::nlohmann_json)
target_compile_options(skulk-generator PRIVATE -O0) # it runs for a moment, and seldom
