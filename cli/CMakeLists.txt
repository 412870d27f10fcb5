pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)

skittish_library(cli USES lab world HIDES nlohmann_json::nlohmann_json PkgConfig::tinygltf)
skittish_program(skittish cli)

# An export, like the viewer, has this program read users' own models.
if(SKITTISH_VIEWER)
    add_subdirectory(${PROJECT_SOURCE_DIR}/viewer/animals mesh)
    add_dependencies(skittish skittish-mesh)
endif()
