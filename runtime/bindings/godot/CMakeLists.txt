# The add-on's native part. All but engine.cpp builds without Godot, and so is always compiled and linted.
add_library(skulk_godot_methods OBJECT native/bodies.cpp native/methods.cpp native/native_world.cpp)
target_link_libraries(skulk_godot_methods PRIVATE skulk_options glm::glm)

set(SKULK_GODOT_HEADERS "" CACHE PATH "The folder of gdextension_interface.h")
if(NOT SKULK_GODOT_HEADERS OR NOT SKULK_SOURCE_PACKAGES)
  return()
endif()

add_library(skulk_godot_engine OBJECT EXCLUDE_FROM_ALL native/engine.cpp)
target_include_directories(skulk_godot_engine SYSTEM PRIVATE ${SKULK_GODOT_HEADERS})
target_link_libraries(skulk_godot_engine PRIVATE skulk_options glm::glm)

# The release library has no live link.
add_library(skulk_without_link OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/runtime/api/linking.cpp)
target_link_libraries(skulk_without_link PRIVATE skulk_pack)
target_compile_definitions(skulk_without_link PRIVATE SKULK_HAS_LINK=0)

add_custom_target(skulk-godot)
foreach(kind debug release)
  set(library skulk_godot_${kind})
  add_library(${library} MODULE EXCLUDE_FROM_ALL)
  foreach(part godot_engine godot_methods)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:skulk_${part}>)
  endforeach()
  target_sources(${library} PRIVATE $<$<STREQUAL:${kind},release>:$<TARGET_OBJECTS:skulk_without_link>>)
  if(WIN32)
    target_sources(${library} PRIVATE native/exports.def)
    target_link_libraries(${library} PRIVATE skulk_static -static)
    set_target_properties(${library} PROPERTIES PREFIX "")
  else()
    # By its file, or it would bring the shared libraries that it usually links, which a player's machine lacks.
    target_link_libraries(${library} PRIVATE $<TARGET_FILE:skulk_static> source::Detour source::Bullet source::fmt -l:libzstd.a -l:libxxhash.a
      -static-libstdc++ -static-libgcc)
    target_link_options(${library} PRIVATE LINKER:--gc-sections,--no-undefined,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
  endif()
  string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME skulk.${system}.${kind}.${CMAKE_SYSTEM_PROCESSOR} LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/godot/lib)
  add_dependencies(${library} skulk_static)
  add_dependencies(skulk-godot ${library})
endforeach()
