hone_add_c_test(loop-analyses SOURCES main.c workbench.c trip_counts.c dependences.c NEEDS cmocka)
hone_add_python_test(loop-reports test_reports.py NEEDS glslang spirv-tools)
