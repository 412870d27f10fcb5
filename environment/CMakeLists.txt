skittish_library(environment USES common HIDES PkgConfig::stb)
