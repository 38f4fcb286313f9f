# Install rules, the files by which other builds find the library, and CPack's packages.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/spirv-hone)

set_target_properties(spirv-hone PROPERTIES EXPORT_NAME tool)
install(TARGETS spirv-hone hone-shared hone-static EXPORT spirv-hone-targets)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES docs/spirv-hone.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
if(TARGET spirv-hone-check)
    install(TARGETS spirv-hone-check)
    install(FILES docs/spirv-hone-check.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

install(EXPORT spirv-hone-targets NAMESPACE spirv-hone:: DESTINATION ${package_folder})
write_basic_package_version_file(spirv-hone-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/spirv-hone-config.cmake cmake/spirv-hone-shaders.cmake cmake/spirv-hone-embed.cmake
              ${PROJECT_BINARY_DIR}/spirv-hone-config-version.cmake
        DESTINATION ${package_folder})

# Paths are relative to the file, so an unpacked archive works wherever it lies.
file(RELATIVE_PATH include_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/spirv-hone.pc.in spirv-hone.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/spirv-hone.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        list(APPEND CPACK_GENERATOR DEB)
    endif()
    set(CPACK_PACKAGE_CONTACT "The spirv-hone project")
    set(CPACK_PACKAGE_DESCRIPTION "A library and a command that optimize SPIR-V shaders, in place of spirv-opt.")
    set(CPACK_STRIP_FILES TRUE)
    set(CPACK_SOURCE_GENERATOR "")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libvulkan1, libstdc++6")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS glslang-tools)
    include(CPack)
endif()
