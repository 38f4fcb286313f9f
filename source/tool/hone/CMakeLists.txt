include(CheckSymbolExists)

add_executable(spirv-hone batch.c command.c files.c help.c job.c main.c messages.c plan.c spirv_tools.c
               tools_library.c tools_programs.c words.c)
target_compile_options(spirv-hone PRIVATE ${HONE_WARNINGS})

# With glibc, the math library is loaded on demand. libc comes first, because both have frexp() and its like.
check_symbol_exists(LIBM_SO gnu/lib-names.h HONE_HAS_GLIBC)
if(HONE_HAS_GLIBC AND NOT CMAKE_EXE_LINKER_FLAGS MATCHES "-static( |$|-pie)")
    add_library(hone-lazy-math OBJECT lazy_math.c)
    set_target_properties(hone-lazy-math PROPERTIES INTERPROCEDURAL_OPTIMIZATION FALSE)
    target_include_directories(hone-lazy-math PRIVATE ${PROJECT_SOURCE_DIR}/source)
    target_compile_options(hone-lazy-math PRIVATE ${HONE_WARNINGS} -fno-builtin -fno-lto)
    target_link_options(spirv-hone PRIVATE LINKER:--as-needed)
    target_link_libraries(spirv-hone PRIVATE hone-lazy-math c)
endif()
target_link_libraries(spirv-hone PRIVATE hone-core hone-platform)
