hone_add_python_test(flags-on-corpus test_flag_lines.py NEEDS recent-spirv-tools device corpus)
hone_add_python_test(flags-preserve test_preserve.py NEEDS recent-spirv-tools corpus)
hone_add_python_test(flags-interfaces test_interfaces.py NEEDS glslang recent-spirv-tools)
hone_add_python_test(flags-repairs test_repairs.py NEEDS recent-spirv-tools)
