skulk_library(skulk_runtime FOLDERS world navigation physics senses behaviour animation gameplay movement camera staging
  PUBLIC skulk_schema
  PRIVATE system::Detour PkgConfig::Bullet)
