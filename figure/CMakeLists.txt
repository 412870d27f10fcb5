skittish_library(figure USES world recording glm::glm HIDES PkgConfig::tinygltf)
