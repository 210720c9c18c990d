find_package(OpenEXR 3.1 REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)

covey_library(files PUBLIC covey_audio covey_drawing covey_io Qt6::Gui PRIVATE OpenEXR::OpenEXR OpenEXR::OpenEXRCore PNG::PNG TIFF::TIFF)
