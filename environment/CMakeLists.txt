skittish_library(environment USES common recording HIDES PkgConfig::stb)
add_subdirectory(shapes)
