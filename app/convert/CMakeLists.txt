find_package(PkgConfig REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)

# Only the command links this, so the editor, the player and a packed scene do without Assimp.
covey_library(convert PUBLIC covey_files PRIVATE PkgConfig::assimp)
