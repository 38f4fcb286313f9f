hone_add_python_test(toolchain-sequences test_sequences.py NEEDS glslang recent-spirv-tools spirv-headers corpus)
hone_add_python_test(toolchain-naga test_naga.py NEEDS recent-spirv-tools device corpus)
