skittish_library(cli USES world HIDES nlohmann_json::nlohmann_json)
skittish_program(skittish cli)
