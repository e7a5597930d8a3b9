skulk_library(skulk_base FOLDERS base PUBLIC glm::glm fmt::fmt tl::expected PRIVATE PkgConfig::xxHash)
skulk_library(skulk_schema FOLDERS schema PUBLIC skulk_base)
skulk_library(skulk_core FOLDERS threads assets editing import bake
  PUBLIC skulk_schema Threads::Threads
  PRIVATE assimp::assimp pugixml::pugixml system::csv system::Recast system::Detour TBB::tbb)
