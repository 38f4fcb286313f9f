hone_add_test(include-direction COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check_includes.py NEEDS python)
hone_add_test(grammar-tables-current NEEDS python spirv-headers
              COMMAND ${Python3_EXECUTABLE} ${PROJECT_SOURCE_DIR}/source/grammar/generate.py --check
                      ${HONE_SPIRV_HEADERS}/spirv/unified1)
