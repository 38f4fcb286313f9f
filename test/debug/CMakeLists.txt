hone_add_python_test(debug-info test_debug_info.py NEEDS glslang recent-spirv-tools)
