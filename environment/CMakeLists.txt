skittish_library(environment USES common HIDES PkgConfig::stb)
add_subdirectory(shapes)
