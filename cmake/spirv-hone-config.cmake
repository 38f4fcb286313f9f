include(${CMAKE_CURRENT_LIST_DIR}/spirv-hone-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/spirv-hone-compat.cmake OPTIONAL)
include(${CMAKE_CURRENT_LIST_DIR}/spirv-hone-shaders.cmake)
