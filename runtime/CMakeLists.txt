skulk_library(skulk_runtime FOLDERS world navigation physics behaviour animation
  PUBLIC skulk_schema
  PRIVATE system::Detour PkgConfig::Bullet)
