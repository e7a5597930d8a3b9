string(REGEX MATCH "-fsanitize=[^ ]+" sanitizers "${CMAKE_CXX_FLAGS_RELEASE}")

add_library(skulk_options INTERFACE)
target_include_directories(skulk_options INTERFACE ${PROJECT_SOURCE_DIR})
if(MSVC)
  target_compile_options(skulk_options INTERFACE /W3 $<$<BOOL:${SKULK_WERROR}>:/WX> /permissive- /Zc:preprocessor /utf-8 /bigobj /fp:precise)
else()
  target_compile_options(skulk_options INTERFACE
    -Wall -Wextra -Wpedantic $<$<BOOL:${SKULK_WERROR}>:-Werror>
    -Wno-missing-field-initializers # designated initialisers leave defaults out
    -ffp-contract=off # fused multiply-adds would make hashes depend on the optimiser
    -fno-math-errno) # a square root is then one instruction
endif()
if(MINGW)
  target_compile_options(skulk_options INTERFACE -Wa,-mbig-obj) # a batch has more than 32,767 sections
endif()
target_compile_options(skulk_options INTERFACE
  # libstdc++ 12 calls a deprecated function of its own.
  "$<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>"
  # GCC 12 misfires: the first two inside libstdc++, the third in unity builds.
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict;-Wno-maybe-uninitialized;-Wno-subobject-linkage>"
  # Collecting its garbage later saves GCC a tenth of its time. A batch then takes about 1.3 GB.
  "$<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>")

# skulk_optimise(TARGET -O0|-O1 [PUBLIC]) trades a target's speed for a quicker build, with the compilers that take the flag.
function(skulk_optimise name level)
  set(scope PRIVATE ${ARGN})
  list(GET scope -1 scope)
  target_compile_options(${name} ${scope} $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:${level}>)
endfunction()

# skulk_program(NAME SOURCE...) makes a program that takes UTF-8 and has a stack of 8 MiB, on Windows as on Linux.
function(skulk_program name)
  add_executable(${name} ${ARGN})
  if(WIN32)
    target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/program.rc)
    target_link_options(${name} PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
  endif()
  if(MINGW AND NOT name MATCHES "editor|ui-tests") # Qt's libraries bring MinGW's along
    target_link_options(${name} PRIVATE -static)
  endif()
endfunction()

# The sources under each folder, so that a new file needs no change here.
function(skulk_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# skulk_precompile(TARGET [HEADER...]) adds these to the headers that nearly every file needs. Parsing them takes
# longer than compiling most files. The project's own are named from its root.
function(skulk_precompile name)
  set(headers <algorithm> <filesystem> <functional> <map> <memory> <optional> <set> <span> <unordered_map> <variant> <vector>
    <fmt/format.h> core/base/math.h core/base/result.h core/base/text.h core/schema/type.h ${ARGN})
  list(TRANSFORM headers PREPEND ${PROJECT_SOURCE_DIR}/ REGEX "^[^<]")
  target_precompile_headers(${name} PRIVATE ${headers})
endfunction()

# skulk_library(NAME FOLDERS dir... [PUBLIC lib...] [PRIVATE lib...] [OPTIMISE flag] [PRECOMPILE header... | HEADERS_OF target])
# HEADERS_OF reuses another target's precompiled headers.
function(skulk_library name)
  cmake_parse_arguments(arg "" "OPTIMISE;HEADERS_OF" "FOLDERS;PUBLIC;PRIVATE;PRECOMPILE" ${ARGN})
  skulk_sources(sources ${arg_FOLDERS})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC skulk_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  skulk_optimise(${name} "${arg_OPTIMISE}")
  if(arg_PRECOMPILE)
    skulk_precompile(${name} ${arg_PRECOMPILE})
  elseif(arg_HEADERS_OF)
    target_precompile_headers(${name} REUSE_FROM ${arg_HEADERS_OF})
  endif()
endfunction()
