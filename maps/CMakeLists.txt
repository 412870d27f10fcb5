# This is the only program that links GDAL, so nothing else needs it.
# No version is asked for, because GDAL would then accept only that very minor version.
find_package(GDAL CONFIG QUIET)
pkg_check_modules(seccomp QUIET IMPORTED_TARGET libseccomp)
if(GDAL_FOUND AND seccomp_FOUND AND NOT CMAKE_CROSSCOMPILING)
    skittish_library(maps USES environment process HIDES GDAL::GDAL PkgConfig::seccomp)
    skittish_program(skittish-map maps)
endif()
