skittish_library(figure WITHOUT page USES world recording glm::glm
    HIDES PkgConfig::stb PkgConfig::tinygltf)
