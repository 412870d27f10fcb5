if(SKITTISH_DEMO_ONLY)
    return()
endif()

find_package(ZLIB REQUIRED)
find_path(FOLDER_OF_THREE three/three.min.js PATH_SUFFIXES share/javascript REQUIRED
          DOC "The folder that holds three/three.min.js, of release 111")

skittish_library(page USES figure HIDES nlohmann_json::nlohmann_json PkgConfig::sodium ZLIB::ZLIB)
file(GLOB web CONFIGURE_DEPENDS web/*.js web/*.css web/*.html)
skittish_build_in(page skittish::figure::page web_files
    ROOTS ${CMAKE_CURRENT_SOURCE_DIR}/web ${FOLDER_OF_THREE} ${PROJECT_SOURCE_DIR}
    FILES ${web} ${PROJECT_SOURCE_DIR}/LICENSE ${FOLDER_OF_THREE}/three/three.min.js
          ${FOLDER_OF_THREE}/three/examples/js/controls/OrbitControls.js)
