# Each module is a folder of modules/ that defines NAME_module. Their phases run in this order.
set(modules
    ground
    heat
    daylight
    alarm
    copying
    vigilance
    packs
    confusion
    generations
    flight_routes
    herding
    ring
    keepers
    bamuva
    formations
    swarms
)
list(TRANSFORM modules REPLACE ".+" "&\\0_module" OUTPUT_VARIABLE addresses)
list(JOIN addresses ", " addresses)
set(declarations "")
foreach(module ${modules})
    string(APPEND declarations "extern const Module ${module}_module;\n")
endforeach()
configure_file(modules/list.cpp.in module_list.cpp @ONLY)

skittish_library(world USES brain body environment common HIDES header_only_dependencies
    UNITS world/modules)
set(list ${CMAKE_CURRENT_BINARY_DIR}/module_list.cpp)
target_sources(world PRIVATE ${list})
set_source_files_properties(${list} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
