cmake_minimum_required(VERSION 3.25)
project(skittish VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Herds of animals that feel fear and pass it on by scent")

option(SKITTISH_VIEWER "Build skittish-view, which needs OpenSceneGraph" ON)
option(SKITTISH_TESTS "Build the tests, which need GoogleTest" OFF)
option(SKITTISH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SKITTISH_FUZZ "Build skittish-fuzz, which needs Clang" OFF)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(common)
add_subdirectory(brain)
add_subdirectory(environment)
add_subdirectory(body)
add_subdirectory(world)
add_subdirectory(lab)
add_subdirectory(study)
add_subdirectory(cli)
if(SKITTISH_VIEWER)
    add_subdirectory(viewer)
endif()
if(SKITTISH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
include(cmake/packaging.cmake)

# Programs look for the shipped files in ../share/skittish, in the build tree as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/config ${PROJECT_BINARY_DIR}/share/skittish SYMBOLIC)
