skulk_library(skulk_commands FOLDERS cli/commands PUBLIC skulk_model PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml OPTIMISE -O1
  HEADERS_OF skulk_compiler)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
skulk_program(skulk ${sources})
target_link_libraries(skulk PRIVATE skulk_commands CLI11::CLI11)
target_compile_definitions(skulk PRIVATE SKULK_VERSION="${PROJECT_VERSION}")
# Not -O0: the linker would take its copies of std::string's functions for the whole program.
skulk_optimise(skulk -O1)
if(NOT CMAKE_CROSSCOMPILING)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/completion)
  foreach(shell bash zsh fish)
    add_custom_command(TARGET skulk POST_BUILD COMMAND skulk completion ${shell} > ${PROJECT_BINARY_DIR}/completion/${shell})
  endforeach()
endif()

if(SKULK_EDITOR)
  skulk_program(skulk-editor editor/main.cpp)
  skulk_optimise(skulk-editor -O1)
  set_target_properties(skulk-editor PROPERTIES WIN32_EXECUTABLE ON)
  target_link_libraries(skulk-editor PRIVATE skulk_qt CLI11::CLI11)
  if(WIN32)
    add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/skulk.ico DEPENDS ${PROJECT_SOURCE_DIR}/packaging/skulk.svg
      COMMAND rsvg-convert -w 32 -o 32.png ${PROJECT_SOURCE_DIR}/packaging/skulk.svg
      COMMAND rsvg-convert -w 256 -o 256.png ${PROJECT_SOURCE_DIR}/packaging/skulk.svg
      COMMAND icotool -c -o ${PROJECT_BINARY_DIR}/skulk.ico 32.png -r 256.png)
    file(CONFIGURE OUTPUT icon.rc CONTENT "IDI_ICON1 ICON \"${PROJECT_BINARY_DIR}/skulk.ico\"\n")
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/icon.rc PROPERTIES OBJECT_DEPENDS ${PROJECT_BINARY_DIR}/skulk.ico)
    target_sources(skulk-editor PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/icon.rc)
  endif()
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
