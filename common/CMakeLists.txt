skittish_library(common WITHOUT net os recording
    USES fmt::fmt PkgConfig::highway
    HIDES header_only_dependencies pugixml::pugixml TBB::tbb)
target_compile_definitions(common PRIVATE SKITTISH_VERSION="${PROJECT_VERSION}")

# The shipped files are built in, so that the library needs nothing beside it.
file(GLOB_RECURSE shipped CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/config/* ${PROJECT_SOURCE_DIR}/python/examples/*.py)
list(FILTER shipped EXCLUDE REGEX "\\.xsd$")
set(built_in ${CMAKE_CURRENT_BINARY_DIR}/shipped_files.cpp)
add_custom_command(OUTPUT ${built_in} DEPENDS ${shipped} ../cmake/build_in.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} "-Dfiles=${shipped}" -Dout=${built_in}
            -P ${PROJECT_SOURCE_DIR}/cmake/build_in.cmake)
target_sources(common PRIVATE ${built_in})
set_source_files_properties(${built_in} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                   COMPILE_OPTIONS -Wno-overlength-strings)
