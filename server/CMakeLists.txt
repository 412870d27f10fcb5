skittish_library(server USES world recording wire
    HIDES header_only_dependencies nlohmann_json::nlohmann_json PkgConfig::sodium
    WITHOUT ranks/mpi UNITS "server/(hosts|run)" "server/(net|ranks)" server)
