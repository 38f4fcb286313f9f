hone_add_python_test(random-programs run.py ARGS --seeds 0:40 NEEDS glslang recent-spirv-tools device)
