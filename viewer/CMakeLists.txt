find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX EGL)
find_package(OpenSceneGraph 3.6 REQUIRED COMPONENTS osgDB osgGA osgUtil osgViewer)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

skittish_library(viewer UNITS "viewer/(animals|camera|output|overlays|scene)" viewer
    USES figure server ${OPENSCENEGRAPH_LIBRARIES}
    HIDES OpenGL::GL OpenGL::EGL PkgConfig::imgui PkgConfig::stb)
skittish_program(skittish-view viewer)
add_subdirectory(animals)
add_dependencies(skittish-view skittish-mesh)
