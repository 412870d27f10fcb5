skittish_library(cli USES lab world HIDES nlohmann_json::nlohmann_json PkgConfig::tinygltf)
skittish_program(skittish cli)
