skittish_library(lab WITHOUT study USES page server
    UNITS "lab/(report|sensitivity|sweep)" "lab/(text|tracks)" "lab/(calibration|measures)" lab
    HIDES Boost::headers Eigen3::Eigen header_only_dependencies nlohmann_json::nlohmann_json
          PkgConfig::geographiclib PkgConfig::nlopt PkgConfig::utf8proc pugixml::pugixml ${CSV_LIBRARY})
