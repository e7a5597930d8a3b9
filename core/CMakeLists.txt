skulk_library(skulk_base FOLDERS base PUBLIC glm::glm fmt::fmt tl::expected PRIVATE PkgConfig::xxHash)
skulk_library(skulk_schema FOLDERS schema PUBLIC skulk_base)
# Debian's Draco exports an older tinygltf of its own, so the real one must be linked before it.
skulk_library(skulk_core FOLDERS threads assets editing import bake
  PUBLIC skulk_schema Threads::Threads
  PRIVATE system::tinygltf assimp::assimp pugixml::pugixml system::csv system::draco system::meshoptimizer nlohmann_json::nlohmann_json
    system::Recast system::Detour TBB::tbb)
