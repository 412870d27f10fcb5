skittish_library(recording USES common HIDES SQLite::SQLite3 PkgConfig::sodium PkgConfig::zstd)
