hone_missing(reason spirv-headers)
if(NOT reason)
    add_library(hone-interpreter STATIC atomics.c composites.c control.c floats.c geometry.c images.c integers.c
                interpreter.c memory.c module.c pointers.c precision.c real.c stages.c subgroups.c support.c)
    target_compile_options(hone-interpreter PRIVATE ${HONE_WARNINGS})
    target_compile_definitions(hone-interpreter PRIVATE SPV_ENABLE_UTILITY_CODE)
    target_include_directories(hone-interpreter SYSTEM PRIVATE ${HONE_SPIRV_HEADERS})
    target_link_libraries(hone-interpreter PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:m>)

    add_executable(spirv-interpret main.c)
    target_compile_options(spirv-interpret PRIVATE ${HONE_WARNINGS})
    target_link_libraries(spirv-interpret PRIVATE hone-interpreter)
endif()

hone_add_python_test(interpreter test_verdicts.py NEEDS spirv-headers glslang)
hone_add_python_test(corpus-interpreted judge_corpus.py NEEDS spirv-headers corpus)
