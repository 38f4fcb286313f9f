# Tunes GCC for the library in a Release build. Sets HONE_TUNING to the flags, which a link with LTO needs too.

set(HONE_TUNING "")
if(NOT SPIRV_HONE_TUNE OR NOT CMAKE_C_COMPILER_ID STREQUAL "GNU" OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
endif()

# These flags would come after the user's and override them, so a user who tunes GCC gets none of them.
get_directory_property(user_flags COMPILE_OPTIONS)
list(APPEND user_flags "${CMAKE_C_FLAGS}")
if(NOT CMAKE_C_FLAGS_RELEASE STREQUAL "-O3 -DNDEBUG")
    list(APPEND user_flags "${CMAKE_C_FLAGS_RELEASE}")
endif()
if(user_flags MATCHES "(^|[ ;:])(-O|--param|-f(no-)?(inline|align|tree|lto-partition)|-m(memset|memcpy|stringop))")
    message(STATUS "spirv-hone is not tuned, since your flags choose the optimizations")
    return()
endif()

# GCC's -O3 is tuned for long loops, and ours make two or three trips. It is faster to inline more instead.
set(HONE_TUNING -O2 -fno-tree-loop-vectorize -fno-tree-loop-distribute-patterns --param=max-inline-insns-auto=40
                --param=inline-unit-growth=100 --param=early-inlining-insns=14 -falign-jumps=1 -falign-loops=1
                -flto-partition=one)

# Small structs are cleared all the time, and `rep stos` is slow to start.
include(CheckCCompilerFlag)
set(strategy vector_loop:256:noalign,libcall:-1:noalign)
check_c_compiler_flag(-mmemset-strategy=${strategy} HONE_HAS_STRING_STRATEGIES)
if(HONE_HAS_STRING_STRATEGIES)
    list(APPEND HONE_TUNING -mmemset-strategy=${strategy} -mmemcpy-strategy=${strategy})
endif()

# Intel's cores from Skylake to Comet Lake decode a jump anew each time if it touches a 32-byte boundary.
set(padding -Wa,-mbranches-within-32B-boundaries)
check_c_compiler_flag(${padding} HONE_CAN_PAD_BRANCHES)
if(HONE_CAN_PAD_BRANCHES)
    list(APPEND HONE_TUNING ${padding})
endif()
target_compile_options(hone-objects PRIVATE ${HONE_TUNING})

# The folders and files that -O does not run are compiled for size and kept apart, so that a run does not have to
# page them in.
set(seldom_run
    analysis/module/entry_points.c
    analysis/module/slots.c
    analysis/module/users.c
    ir/core/features.c
    ir/core/print.c
    ir/core/type_edit.c
    ir/verify/verify_links.c
    ir/verify/verify_report.c
    pass/cleanup/canonical_ids.c
    pass/cleanup/capabilities.c
    pass/cleanup/dead_members.c
    pass/cleanup/duplicates.c
    pass/cleanup/generated
    pass/cleanup/strip.c
    pass/cleanup/unused_globals.c
    pass/hlsl
    pass/interface
    pass/lower
    pass/specialize
    pipeline/legalize.c
    report/draw.c
    report/explain.c)
list(TRANSFORM seldom_run PREPEND ${PROJECT_SOURCE_DIR}/source/)
foreach(entry IN LISTS seldom_run)
    set(files ${entry})
    if(IS_DIRECTORY ${entry})
        file(GLOB_RECURSE files ${entry}/*.c)
    elseif(NOT EXISTS ${entry})
        message(AUTHOR_WARNING "${entry} is listed as seldom run, and does not exist")
    endif()
    set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS "-Os;-fno-lto")
endforeach()
