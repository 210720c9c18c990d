covey_library(export PUBLIC covey_files)

set(COVEY_FONTS /usr/share/fonts/opentype/inter CACHE PATH "The folder of the Inter font, which a runtime carries")
target_compile_definitions(covey_export PRIVATE COVEY_FONTS="${COVEY_FONTS}" COVEY_STARTER="${starter_path}")
