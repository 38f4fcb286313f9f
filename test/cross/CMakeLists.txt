set(needs glslang glslc spirv-tools spirv-headers spirv-cross device)
hone_add_python_test(cross-cases round_trips.py ARGS ${PROJECT_SOURCE_DIR}/test/cases/cross NEEDS ${needs})
hone_add_python_test(cross-legacy round_trips.py ARGS --legacy 0:40 NEEDS ${needs})
hone_add_python_test(cross-corpus round_trips.py ARGS --corpus --every 20 NEEDS ${needs} corpus)
