# spirv-hone::compat stands in for SPIRV-Tools-opt, beside SPIRV-Tools' core library.

option(SPIRV_HONE_BUILD_COMPAT "Build the stand-in for SPIRV-Tools-opt, where C++ and SPIRV-Tools are found" ON)
if(NOT SPIRV_HONE_BUILD_COMPAT OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
endif()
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
if(NOT HONE_HAS_OPTIMIZER_HEADER)
    message(STATUS "spirv-hone::compat is not built: it needs the core library and headers of a recent SPIRV-Tools")
    return()
endif()

add_library(hone-compat SHARED c_interface.cpp optimizer.cpp options.cpp passes.cpp)
add_library(spirv-hone::compat ALIAS hone-compat)
target_compile_options(hone-compat PRIVATE ${HONE_WARNINGS})
target_compile_features(hone-compat PUBLIC cxx_std_17)
target_include_directories(hone-compat SYSTEM PUBLIC $<BUILD_INTERFACE:${SPIRV_HONE_TOOLS_INCLUDE_DIR}>)
target_link_libraries(hone-compat PRIVATE hone-core PUBLIC $<BUILD_INTERFACE:${SPIRV_HONE_TOOLS_LIBRARY}>)
set_target_properties(hone-compat PROPERTIES OUTPUT_NAME spirv-hone-compat EXPORT_NAME compat
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      VISIBILITY_INLINES_HIDDEN TRUE WINDOWS_EXPORT_ALL_SYMBOLS TRUE)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(hone-compat PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/symbols.map)
    set_property(TARGET hone-compat APPEND PROPERTY INSTALL_RPATH $ORIGIN) # for a SPIRV-Tools in the same prefix
endif()

if(SPIRV_HONE_INSTALL)
    install(TARGETS hone-compat EXPORT spirv-hone-targets)
    get_filename_component(core_folder ${SPIRV_HONE_TOOLS_LIBRARY} DIRECTORY)
    configure_file(spirv-hone-compat.cmake.in spirv-hone-compat.cmake @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/spirv-hone-compat.cmake
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/spirv-hone)
endif()
