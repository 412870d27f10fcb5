skittish_library(wire USES common HIDES header_only_dependencies PkgConfig::sodium)
