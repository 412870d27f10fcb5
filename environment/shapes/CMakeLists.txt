add_executable(skittish-outline main.cpp)
target_link_libraries(skittish-outline PRIVATE PkgConfig::2geom)
add_dependencies(environment skittish-outline)
install(TARGETS skittish-outline)
