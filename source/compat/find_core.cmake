# Sets `core` and `core_headers` to an installed SPIRV-Tools, if there is one that is recent enough.

find_path(SPIRV_HONE_TOOLS_INCLUDE_DIR spirv-tools/optimizer.hpp)
find_library(SPIRV_HONE_TOOLS_LIBRARY SPIRV-Tools)
if(SPIRV_HONE_TOOLS_INCLUDE_DIR AND SPIRV_HONE_TOOLS_LIBRARY)
    include(CheckCXXSourceCompiles)
    set(CMAKE_CXX_STANDARD 17)
    set(CMAKE_REQUIRED_INCLUDES ${SPIRV_HONE_TOOLS_INCLUDE_DIR})
    set(CMAKE_REQUIRED_LIBRARIES ${SPIRV_HONE_TOOLS_LIBRARY})
    check_cxx_source_compiles([[
        #include <spirv-tools/optimizer.hpp>
        using Recent = decltype(spvOptimizerRegisterPassesFromFlagsWhilePreservingTheInterface);
        int main() { spvOptimizerOptionsDestroy(spvOptimizerOptionsCreate()); }]] HONE_HAS_OPTIMIZER_HEADER)
endif()
if(HONE_HAS_OPTIMIZER_HEADER)
    set(core ${SPIRV_HONE_TOOLS_LIBRARY})
    set(core_headers ${SPIRV_HONE_TOOLS_INCLUDE_DIR})
endif()
