# A game's compiler need not be the one that built Skulk, so CMake does not generate this. MSVC and MinGW both take skulk.lib.
if(TARGET Skulk::skulk)
  return()
endif()
get_filename_component(skulk_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
add_library(Skulk::skulk SHARED IMPORTED)
set_target_properties(Skulk::skulk PROPERTIES IMPORTED_LOCATION "${skulk_prefix}/bin/skulk.dll"
  IMPORTED_IMPLIB "${skulk_prefix}/lib/skulk.lib" INTERFACE_INCLUDE_DIRECTORIES "${skulk_prefix}/include")
add_executable(Skulk::cli IMPORTED)
set_target_properties(Skulk::cli PROPERTIES IMPORTED_LOCATION "${skulk_prefix}/bin/skulk.exe")
