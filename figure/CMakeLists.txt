skittish_library(figure WITHOUT page USES world recording glm::glm UNITS figure
    HIDES PkgConfig::stb PkgConfig::tinygltf)
