# skulk_find_libraries(NAME...) finds plain libraries, whose headers are on the default path, as system::NAME.
function(skulk_find_libraries)
  foreach(name IN LISTS ARGN)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    add_library(system::${name} UNKNOWN IMPORTED)
    set_target_properties(system::${name} PROPERTIES IMPORTED_LOCATION ${${name}_LIBRARY})
  endforeach()
endfunction()

# The runtime's.
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)
skulk_find_libraries(Detour zstd)
if(SKULK_LINK)
  find_path(ASIO_INCLUDE asio.hpp REQUIRED)
endif()
# All that libskulk links, by the names that a game's linker takes.
set(skulk_runtime_libraries Detour BulletCollision LinearMath fmt xxhash zstd stdc++ m)

if(SKULK_RUNTIME_ONLY)
  return()
endif()

# The tools'.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
skulk_find_libraries(Recast DetourCrowd csv draco meshoptimizer)

find_path(RECAST_INCLUDE RecastAssert.h PATH_SUFFIXES recastnavigation REQUIRED) # RecastAlloc.h includes it by that name
find_path(UTF8_INCLUDE utf8.h REQUIRED)

if(SKULK_TESTS)
  find_package(assimp REQUIRED) # reads what Skulk exports, as another program would
  find_package(benchmark REQUIRED)
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  find_package(SDL2 REQUIRED)
endif()
