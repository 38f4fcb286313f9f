# The library is compiled once, and linked in three forms:
#
#   hone-shared   libspirv-hone.so    spirv-hone::spirv-hone
#   hone-static   libspirv-hone.a     spirv-hone::static
#   hone-core     for the project's own programs and tests, which may call internal functions
#
# The first two show only hone_ symbols.

set(layers support grammar ir binary analysis report reduce pass pipeline api)
list(TRANSFORM layers REPLACE ".+" "source/\\0/*.c")
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${layers})

add_library(hone-objects OBJECT ${library_sources})
target_include_directories(hone-objects PRIVATE include source)
target_compile_definitions(hone-objects PRIVATE HONE_VERSION="${PROJECT_VERSION}" HONE_BUILDING_DLL)
target_compile_options(hone-objects PRIVATE ${HONE_WARNINGS})
set(objects $<TARGET_OBJECTS:hone-objects>)

set(can_merge_objects FALSE)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    # Folded floats must round as written, on processors with fused multiply-add too.
    target_compile_options(hone-objects PRIVATE -ffp-contract=off)
    if(CMAKE_OBJCOPY AND NOT APPLE AND NOT EMSCRIPTEN AND NOT (WIN32 AND CMAKE_C_COMPILER_ID MATCHES "Clang"))
        set(can_merge_objects TRUE)
    endif()
endif()

set(HONE_USES_LTO FALSE)
if(SPIRV_HONE_LTO AND can_merge_objects AND NOT WIN32 AND CMAKE_BUILD_TYPE STREQUAL "Release")
    include(CheckIPOSupported)
    check_ipo_supported(RESULT HONE_USES_LTO LANGUAGES C)
endif()
set_target_properties(hone-objects PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${HONE_USES_LTO})

include(cmake/tuning.cmake)

# Links the objects into one of plain machine code, so that whoever links it needs no particular compiler.
function(hone_merge_objects merged)
    set(flags "")
    if(HONE_USES_LTO)
        separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_RELEASE} -fPIC")
        list(APPEND flags ${CMAKE_C_COMPILE_OPTIONS_IPO} ${HONE_TUNING})
        if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
            list(APPEND flags -flinker-output=nolto-rel)
        endif()
    elseif(CMAKE_C_FLAGS MATCHES "-m32")
        set(flags -m32)
    endif()
    if(MINGW)
        # GNU ld would sort a merged table of unwind entries without its relocations, and longjmp() would crash.
        list(APPEND flags -Wl,--unique=.pdata)
    endif()
    if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES "Clang")
        list(APPEND flags --target=${CMAKE_C_COMPILER_TARGET})
    endif()
    add_custom_command(OUTPUT ${merged} DEPENDS hone-objects ${objects} COMMAND_EXPAND_LISTS VERBATIM
                       COMMAND ${CMAKE_C_COMPILER} ${flags} -r -nostdlib ${objects} -o ${merged}
                       COMMENT "Merging the library's objects")
endfunction()

set(core_objects ${objects})
set(static_objects ${objects})
if(can_merge_objects)
    set(merged ${PROJECT_BINARY_DIR}/merged-$<CONFIG>${CMAKE_C_OUTPUT_EXTENSION})
    set(static_objects ${PROJECT_BINARY_DIR}/spirv-hone-$<CONFIG>${CMAKE_C_OUTPUT_EXTENSION})
    hone_merge_objects(${merged})
    # The section .drectve would export the functions from any Windows program that links the archive.
    add_custom_command(OUTPUT ${static_objects} DEPENDS ${merged} COMMENT "Hiding the internal symbols" VERBATIM
                       COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=hone_* --keep-global-symbol=_hone_*
                               --keep-global-symbol=__x86.* --remove-section=.drectve ${merged} ${static_objects})
    if(HONE_USES_LTO)
        set(core_objects ${merged})
    endif()
endif()

add_library(hone-core STATIC ${core_objects})
add_library(hone-static STATIC ${static_objects})
add_library(hone-shared SHARED ${objects})
add_library(spirv-hone::static ALIAS hone-static)
add_library(spirv-hone::spirv-hone ALIAS hone-shared)
add_dependencies(hone-static hone-core) # or both could run the merge at once

foreach(library IN ITEMS hone-core hone-static hone-shared)
    set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C)
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(UNIX)
        target_link_libraries(${library} PRIVATE m)
    endif()
endforeach()
target_include_directories(hone-core INTERFACE source)
set_target_properties(hone-static PROPERTIES OUTPUT_NAME spirv-hone$<$<BOOL:${MSVC}>:-static> EXPORT_NAME static)
set_target_properties(hone-shared PROPERTIES OUTPUT_NAME spirv-hone EXPORT_NAME spirv-hone
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} PDB_NAME spirv-hone-library
                      INTERPROCEDURAL_OPTIMIZATION ${HONE_USES_LTO})

target_link_options(hone-shared PRIVATE ${HONE_TUNING})

# Optimizes a program together with the library, where hone-core would give it the library already compiled.
function(hone_link_whole_program target)
    if(HONE_USES_LTO)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:hone-objects>)
        set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION TRUE)
        target_compile_options(${target} PRIVATE ${HONE_TUNING}) # GCC drops the -Wa flags that not all objects have
        target_link_options(${target} PRIVATE ${HONE_TUNING})
    endif()
endfunction()
