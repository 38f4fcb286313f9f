hone_add_python_test(check test_check.py NEEDS glslang spirv-tools device)
hone_add_python_test(check-stats test_stats.py NEEDS glslang device)
hone_add_python_test(check-corpus execute_corpus.py ARGS --sample NEEDS corpus device)
hone_add_python_test(check-mutations mutations.py ARGS --count 20 --at-least 15 NEEDS corpus spirv-tools device)
hone_add_python_test(check-valid-usage test_valid_usage.py NEEDS glslang spirv-tools device)
foreach(setup IN ITEMS swiftshader validation)
    hone_add_python_test(check-${setup}-cases sampled_cases.py ARGS ${setup} --every 8
                         NEEDS glslang spirv-tools spirv-headers device)
endforeach()
