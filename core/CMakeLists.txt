string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
skulk_library(skulk_base FOLDERS platform/${system} base storage PUBLIC glm::glm fmt::fmt tl::expected PRIVATE PkgConfig::xxHash system::zstd)
set_source_files_properties(platform/windows/files.cpp platform/windows/process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # windows.h has macros such as "near"
file(READ storage/version_1.schema schema)
file(CONFIGURE OUTPUT version_1_schema.cpp @ONLY
  CONTENT "namespace skulk {\nextern const char* const version_1_schema_text = R\"schema(@schema@)schema\";\n}\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS storage/version_1.schema)
target_sources(skulk_base PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/version_1_schema.cpp)
skulk_library(skulk_schema FOLDERS schema PUBLIC skulk_base)
if(SKULK_RUNTIME_ONLY)
  return()
endif()

skulk_library(skulk_core FOLDERS threads modelling assets editing merging import bake
  PUBLIC skulk_schema Threads::Threads
  PRIVATE ZLIB::ZLIB pugixml::pugixml system::csv system::draco system::meshoptimizer nlohmann_json::nlohmann_json
    system::Recast system::Detour TBB::tbb
  PRECOMPILE core/assets/element.h)
target_compile_definitions(skulk_core PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
set_source_files_properties(threads/thread_pool.cpp import/tinygltf.cpp assets/type_instances.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(bake/floor_cells.cpp PROPERTIES INCLUDE_DIRECTORIES ${RECAST_INCLUDE})
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=thread")
  # oneTBB's inline code would seem to race with the library, which is built without the sanitizer.
  set_source_files_properties(threads/thread_pool.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS SKULK_THREAD_SANITIZER)
endif()
set_source_files_properties(assets/type_instances.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1> SKIP_PRECOMPILE_HEADERS ON) # it runs once
