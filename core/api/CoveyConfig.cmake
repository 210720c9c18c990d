include(${CMAKE_CURRENT_LIST_DIR}/CoveyTargets.cmake)
