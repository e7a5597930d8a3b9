# Skulk::skulk is the shared library, Skulk::static the static one, and Skulk::cli the command line.
include("${CMAKE_CURRENT_LIST_DIR}/SkulkTargets.cmake")

# skulk_add_pack(TARGET PROJECT_FOLDER OUTPUT_FILE) packs a project whenever one of its files has changed.
function(skulk_add_pack target project output)
  get_filename_component(project "${project}" ABSOLUTE)
  get_filename_component(output "${output}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${project}/*")
  list(FILTER files EXCLUDE REGEX "/\\.(skulk|git)/")
  set(skulk Skulk::cli)
  if(NOT CMAKE_SYSTEM_NAME STREQUAL CMAKE_HOST_SYSTEM_NAME) # a pack from any system will do
    find_program(SKULK_HOST_PROGRAM skulk REQUIRED NO_CMAKE_FIND_ROOT_PATH)
    set(skulk "${SKULK_HOST_PROGRAM}")
  endif()
  add_custom_command(OUTPUT "${output}" COMMAND "${skulk}" pack "${project}" --out "${output}"
    DEPENDS ${files} "${skulk}" VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${output}")
endfunction()
