skulk_library(skulk_workbench FOLDERS workbench PUBLIC skulk_core skulk_runtime PRIVATE nlohmann_json::nlohmann_json)
