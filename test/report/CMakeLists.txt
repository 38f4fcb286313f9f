hone_add_python_test(loop-reports test_reports.py NEEDS glslang spirv-tools)
