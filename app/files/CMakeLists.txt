find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)

covey_library(files PUBLIC covey_audio covey_io Qt6::Gui PRIVATE PNG::PNG TIFF::TIFF)
