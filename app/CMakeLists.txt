skulk_library(skulk_commands FOLDERS cli/commands PUBLIC skulk_model PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml OPTIMISE -O1
  HEADERS_OF skulk_compiler)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(skulk ${sources})
set_source_files_properties(cli/importer_maths.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # it must not see <cmath>
target_link_libraries(skulk PRIVATE skulk_commands CLI11::CLI11)
target_compile_definitions(skulk PRIVATE SKULK_VERSION="${PROJECT_VERSION}")
# Not -O0: the linker would take its copies of std::string's functions for the whole program.
target_compile_options(skulk PRIVATE -O1)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/completion)
foreach(shell bash zsh fish)
  add_custom_command(TARGET skulk POST_BUILD COMMAND skulk completion ${shell} > ${PROJECT_BINARY_DIR}/completion/${shell})
endforeach()

if(SKULK_EDITOR)
  add_executable(skulk-editor editor/main.cpp)
  target_compile_options(skulk-editor PRIVATE -O1)
  target_link_libraries(skulk-editor PRIVATE skulk_qt CLI11::CLI11)
  add_dependencies(skulk-editor skulk) # it imports models
  target_compile_definitions(skulk-editor PRIVATE SKULK_VERSION="${PROJECT_VERSION}")
endif()

# The programs look for their content in ../share/skulk.
file(GLOB_RECURSE sample_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/samples ${PROJECT_SOURCE_DIR}/samples/*)
list(FILTER sample_files EXCLUDE REGEX "/\\.skulk/|/\\.godot/|^godot/addons/|/build/|^generator/|^CMakeLists")
foreach(file IN LISTS sample_files)
  configure_file(${PROJECT_SOURCE_DIR}/samples/${file} ${PROJECT_BINARY_DIR}/share/skulk/${file} COPYONLY)
endforeach()
# F1 opens the manual from there too.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/skulk)
foreach(name docs README.md CHANGELOG.md samples)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${PROJECT_BINARY_DIR}/share/doc/skulk/${name} SYMBOLIC)
endforeach()
