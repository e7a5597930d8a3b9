skulk_sources(sources characters)
add_executable(skulk-characters ${sources})
target_link_libraries(skulk-characters PRIVATE skulk_core skulk_runtime nlohmann_json::nlohmann_json)
target_compile_options(skulk-characters PRIVATE -O0) # it runs for a moment, and seldom
