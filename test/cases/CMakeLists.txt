# One test for each folder of cases.
hone_missing(no_device device)
if(no_device)
    hone_skip_test(cases-executed "${no_device}")
    set(mode --no-execution)
endif()

file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true *)
foreach(entry IN LISTS entries)
    if(IS_DIRECTORY ${entry})
        get_filename_component(topic ${entry} NAME)
        hone_add_python_test(cases-${topic} ../run_cases.py ARGS ${mode} ${entry} NEEDS glslang spirv-tools spirv-headers)
    endif()
endforeach()
