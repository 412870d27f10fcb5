skittish_library(cli USES lab HIDES header_only_dependencies nlohmann_json::nlohmann_json UNITS cli)
# The work is done elsewhere, so a quick build counts for more than quick code.
target_compile_options(cli PRIVATE $<$<CONFIG:Release>:-O1>)
skittish_program(skittish cli)
