covey_library(io
    PUBLIC covey_present covey_run
    PRIVATE fmt::fmt PkgConfig::plist pugixml::pugixml ZLIB::ZLIB)
