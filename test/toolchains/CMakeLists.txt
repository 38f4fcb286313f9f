hone_add_python_test(toolchain-sequences test_sequences.py NEEDS glslang recent-spirv-tools spirv-headers corpus)
