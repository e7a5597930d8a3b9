# Libraries that are built from Debian's source packages, for a program that cannot use this system's copies. Their
# headers are those of Debian's -dev packages, which have the same versions.
set(SKULK_SOURCE_PACKAGES "" CACHE PATH "A folder with Debian's source packages, each unpacked under its name")

# skulk_source_library(NAME PACKAGE FILES glob... [INCLUDE folder...] [DEFINE macro...] [WITHOUT regex]) makes source::NAME.
function(skulk_source_library name package)
  cmake_parse_arguments(arg "" "WITHOUT" "FILES;INCLUDE;DEFINE" ${ARGN})
  list(TRANSFORM arg_FILES PREPEND ${SKULK_SOURCE_PACKAGES}/${package}/)
  list(TRANSFORM arg_INCLUDE PREPEND ${SKULK_SOURCE_PACKAGES}/${package}/)
  file(GLOB_RECURSE sources ${arg_FILES})
  list(FILTER sources EXCLUDE REGEX "/${package}/\\.pc/") # what Debian's patches replaced
  if(arg_WITHOUT)
    list(FILTER sources EXCLUDE REGEX ${arg_WITHOUT})
  endif()
  add_library(source_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(source::${name} ALIAS source_${name})
  target_include_directories(source_${name} PRIVATE ${arg_INCLUDE})
  target_compile_definitions(source_${name} PRIVATE ${arg_DEFINE})
  # Fused multiply-adds would make hashes depend on the processor.
  target_compile_options(source_${name} PRIVATE -w -ffp-contract=off -ffunction-sections -fdata-sections)
  set_target_properties(source_${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endfunction()

if(SKULK_SOURCE_PACKAGES)
  skulk_source_library(Detour recastnavigation FILES Detour/Source/*.cpp INCLUDE Detour/Include)
  skulk_source_library(Bullet bullet FILES src/btBulletCollisionAll.cpp src/btLinearMathAll.cpp INCLUDE src)
  skulk_source_library(fmt fmtlib FILES src/format.cc)
endif()
