skittish_library(cli USES lab world HIDES header_only_dependencies nlohmann_json::nlohmann_json PkgConfig::tinygltf)
skittish_program(skittish cli)
