skulk_library(skulk_data FOLDERS data PUBLIC skulk_schema)
skulk_library(skulk_systems FOLDERS systems PUBLIC skulk_data PRIVATE system::Detour PkgConfig::Bullet
  PRECOMPILE runtime/systems/behaviour/function_parts.h runtime/systems/behaviour/node.h runtime/data/state/reference_visitor.h)
skulk_library(skulk_mechanics FOLDERS mechanics PUBLIC skulk_systems HEADERS_OF skulk_systems)
skulk_library(skulk_world FOLDERS world PUBLIC skulk_mechanics HEADERS_OF skulk_systems)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O2" AND NOT sanitizers)
  # A crowd's step is made of small functions, and takes a tenth less with more of them inlined.
  foreach(part data systems world)
    target_compile_options(skulk_${part} PRIVATE
      "$<$<CONFIG:Release>:-O3;--param=max-inline-insns-single=1000;--param=max-inline-insns-auto=300;--param=inline-unit-growth=400>")
  endforeach()
endif()
skulk_library(skulk_pack FOLDERS pack PUBLIC skulk_world HEADERS_OF skulk_systems)

set(parts api pack world mechanics systems data schema base)
if(SKULK_LINK)
  skulk_library(skulk_link FOLDERS link PUBLIC skulk_pack)
  target_include_directories(skulk_link SYSTEM PRIVATE ${ASIO_INCLUDE})
  set_source_files_properties(link/tcp.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  list(APPEND parts link)
endif()

# The C library. It holds the runtime, and of the core only what that links.
skulk_library(skulk_api FOLDERS api PUBLIC skulk_pack $<TARGET_NAME_IF_EXISTS:skulk_link> HEADERS_OF skulk_systems)
target_compile_definitions(skulk_api PRIVATE SKULK_VERSION="${PROJECT_VERSION}" SKULK_HAS_LINK=$<BOOL:${SKULK_LINK}>)
# On its own, so that the Godot add-on's release library can replace it.
set_source_files_properties(api/linking.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
foreach(part IN LISTS parts)
  list(APPEND objects $<TARGET_OBJECTS:skulk_${part}>)
endforeach()
foreach(kind allocator no_allocator)
  add_library(skulk_${kind} OBJECT EXCLUDE_FROM_ALL memory/${kind}.cpp)
  target_link_libraries(skulk_${kind} PRIVATE skulk_api PkgConfig::Bullet)
endforeach()
add_library(skulk_static STATIC ${objects} $<TARGET_OBJECTS:skulk_no_allocator>)
target_link_libraries(skulk_static PRIVATE ${skulk_runtime_libraries})
if(sanitizers)
  add_library(skulk_shared SHARED ${objects} $<TARGET_OBJECTS:skulk_no_allocator>)
  target_link_libraries(skulk_shared PRIVATE ${skulk_runtime_libraries})
else()
  # It has its own operator new, and so its own C++ library.
  add_library(skulk_shared SHARED ${objects} $<TARGET_OBJECTS:skulk_allocator>)
  list(REMOVE_ITEM skulk_runtime_libraries stdc++)
  target_link_libraries(skulk_shared PRIVATE ${skulk_runtime_libraries} -static-libstdc++)
endif()
foreach(library skulk_shared skulk_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME skulk LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
endforeach()
set_target_properties(skulk_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/api/skulk.map)
target_link_options(skulk_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/skulk.map LINKER:--as-needed)

file(GLOB_RECURSE deciding CONFIGURE_DEPENDS *.cpp *.h ../core/base/*.cpp ../core/base/*.h)
list(FILTER deciding EXCLUDE REGEX "/runtime/bindings/")
list(JOIN deciding "\n" lines)
file(CONFIGURE OUTPUT deciding.txt CONTENT "${lines}")
add_custom_command(OUTPUT build_id.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=build_id.cpp -DSOURCES=deciding.txt
    "-DTOOLCHAIN=${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}-${CMAKE_SYSTEM_PROCESSOR}"
    -P ${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake
  DEPENDS ${deciding} ${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake)
target_sources(skulk_pack PRIVATE build_id.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/build_id.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(bindings/godot)
