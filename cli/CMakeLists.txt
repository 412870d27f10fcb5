skittish_library(cli USES lab HIDES header_only_dependencies nlohmann_json::nlohmann_json)
skittish_program(skittish cli)
