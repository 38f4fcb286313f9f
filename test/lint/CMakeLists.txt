set(python ${Python3_EXECUTABLE})
hone_add_test(include-direction COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/check_includes.py NEEDS python)

foreach(folder IN ITEMS grammar pass/cleanup)
    get_filename_component(name ${folder} NAME)
    hone_add_test(${name}-tables-current NEEDS python spirv-headers
                  COMMAND ${python} ${PROJECT_SOURCE_DIR}/source/${folder}/generate.py --check
                          ${HONE_SPIRV_HEADERS}/spirv/unified1)
endforeach()
