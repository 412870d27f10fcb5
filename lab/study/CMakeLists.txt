skittish_library(study USES lab
    HIDES Boost::headers nlohmann_json::nlohmann_json PkgConfig::sodium)
skittish_program(skittish-study study)
