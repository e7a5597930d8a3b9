skulk_library(skulk_runtime FOLDERS world navigation physics behaviour
  PUBLIC skulk_schema
  PRIVATE system::Detour PkgConfig::Bullet)
