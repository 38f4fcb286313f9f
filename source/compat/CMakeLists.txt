# spirv-hone::compat and spirv-hone::compat-static stand in for SPIRV-Tools-opt, beside SPIRV-Tools' core library.

option(SPIRV_HONE_BUILD_COMPAT "Build the stand-in for SPIRV-Tools-opt, where C++ and SPIRV-Tools are found" ON)
if(NOT SPIRV_HONE_BUILD_COMPAT OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
endif()

# The core library is a target of the enclosing project, which brings its headers along, or else an installed file.
foreach(name IN ITEMS core core_headers on_demand) # that project's variables are seen here
    unset(${name})
endforeach()
if(TARGET SPIRV-Tools)
    set(core SPIRV-Tools)
elseif(TARGET SPIRV-Tools-static)
    set(core SPIRV-Tools-static)
else()
    include(find_core.cmake)
endif()
if(NOT core)
    message(STATUS "spirv-hone::compat is not built: it needs the core library and headers of a recent SPIRV-Tools")
    return()
endif()

# Such a target cannot be tried before it is built, and may be too old. So only a project that links us compiles us.
if(TARGET ${core} AND NOT SPIRV_HONE_INSTALL)
    set(on_demand EXCLUDE_FROM_ALL)
endif()

# The archive holds the whole optimizer, whose internal names must not meet those of a program. Its hone_ functions
# are weak, so that a program can link spirv-hone::static as well.
set(optimizer ${objects})
if(can_merge_objects)
    set(optimizer ${CMAKE_CURRENT_BINARY_DIR}/optimizer-$<CONFIG>${CMAKE_C_OUTPUT_EXTENSION})
    add_custom_command(OUTPUT ${optimizer} DEPENDS hone-static ${merged} COMMAND_EXPAND_LISTS VERBATIM
                       COMMENT "Hiding the internal symbols of the stand-in"
                       COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=hone_* --keep-global-symbol=_hone_*
                               --keep-global-symbol=*add_interface_step --keep-global-symbol=__x86.*
                               "$<$<NOT:$<BOOL:${WIN32}>>:--weaken-symbol=hone_*>" --remove-section=.drectve
                               ${merged} ${optimizer})
endif()

add_library(hone-compat-objects OBJECT ${on_demand} c_interface.cpp optimizer.cpp options.cpp passes.cpp)
add_library(hone-compat SHARED ${on_demand} $<TARGET_OBJECTS:hone-compat-objects>)
add_library(hone-compat-static STATIC ${on_demand} $<TARGET_OBJECTS:hone-compat-objects> ${optimizer})
add_library(spirv-hone::compat ALIAS hone-compat)
add_library(spirv-hone::compat-static ALIAS hone-compat-static)

foreach(library IN ITEMS hone-compat-objects hone-compat hone-compat-static)
    target_compile_features(${library} PUBLIC cxx_std_17)
    target_link_libraries(${library} PUBLIC $<BUILD_INTERFACE:${core}>)
    if(core_headers)
        target_include_directories(${library} SYSTEM PUBLIC $<BUILD_INTERFACE:${core_headers}>)
    endif()
endforeach()
target_compile_options(hone-compat-objects PRIVATE ${HONE_WARNINGS})
target_include_directories(hone-compat-objects PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/source)
set_target_properties(hone-compat-objects PROPERTIES VISIBILITY_INLINES_HIDDEN TRUE)

set_target_properties(hone-compat-static PROPERTIES OUTPUT_NAME spirv-hone-compat$<$<BOOL:${MSVC}>:-static>
                      EXPORT_NAME compat-static)
target_link_libraries(hone-compat PRIVATE hone-core)
set_target_properties(hone-compat PROPERTIES OUTPUT_NAME spirv-hone-compat EXPORT_NAME compat
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} WINDOWS_EXPORT_ALL_SYMBOLS TRUE)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(hone-compat PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/symbols.map)
    set_property(TARGET hone-compat APPEND PROPERTY INSTALL_RPATH $ORIGIN) # for a SPIRV-Tools in the same prefix
endif()

if(SPIRV_HONE_INSTALL)
    install(TARGETS hone-compat hone-compat-static EXPORT spirv-hone-targets)
    get_filename_component(core_folder ${core} DIRECTORY)
    configure_file(spirv-hone-compat.cmake.in spirv-hone-compat.cmake @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/spirv-hone-compat.cmake
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/spirv-hone)
endif()
