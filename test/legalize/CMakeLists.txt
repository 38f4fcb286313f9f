hone_add_python_test(legalize test_legalize.py NEEDS glslang recent-spirv-tools device)
