covey_library(io
    PUBLIC covey_present covey_run
    PRIVATE PkgConfig::plist pugixml::pugixml ZLIB::ZLIB)
