add_executable(exercise-rules exercise.c reference.c)
target_link_libraries(exercise-rules PRIVATE hone-core)
target_compile_options(exercise-rules PRIVATE ${HONE_WARNINGS})

hone_add_python_test(rules test_rules.py)
hone_add_python_test(rule-proofs test_proofs.py NEEDS z3)
