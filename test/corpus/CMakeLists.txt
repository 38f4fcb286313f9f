set(needs spirv-tools-library recent-spirv-tools corpus)
hone_add_c_test(corpus SOURCES validity.c ../common/module_files.c ARGS -O ${HONE_CORPUS} NEEDS ${needs})
hone_add_test(corpus-for-size COMMAND test-corpus -Os ${HONE_CORPUS} NEEDS ${needs})
hone_add_python_test(corpus-reference-mode reference_mode.py NEEDS corpus)
