# With HONE_LIBFUZZER, which fuzz.py sets, the targets are libFuzzer programs. Otherwise replay.c drives them.
option(HONE_LIBFUZZER "Link the fuzz targets with libFuzzer" OFF)
mark_as_advanced(HONE_LIBFUZZER)

function(hone_add_fuzz_target name)
    add_executable(fuzz-${name} ${name}_target.c ${ARGN})
    target_compile_options(fuzz-${name} PRIVATE ${HONE_WARNINGS})
    target_link_libraries(fuzz-${name} PRIVATE hone-core)
    if(HONE_LIBFUZZER)
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(fuzz-${name} PRIVATE replay.c)
    endif()
endfunction()

hone_add_fuzz_target(flags)
hone_add_fuzz_target(config ${PROJECT_SOURCE_DIR}/source/tool/hone/words.c)

hone_missing(reason spirv-tools-library c++)
if(NOT reason)
    set(mutator draft.c mutator.c mutate_control_flow.c mutate_declarations.c mutate_values.c)
    hone_add_fuzz_target(module ${mutator} spirv_val.cpp)
    set_target_properties(fuzz-module PROPERTIES LINKER_LANGUAGE C) # the compiler that has libFuzzer
    target_link_libraries(fuzz-module PRIVATE external::spirv-tools)
    if(HONE_LIBFUZZER)
        set_source_files_properties(${mutator} module_target.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=all,fuzzer-no-link)
    endif()
endif()

if(NOT HONE_LIBFUZZER)
    hone_add_python_test(fuzz round.py NEEDS glslang recent-spirv-tools spirv-tools-library c++)
endif()
