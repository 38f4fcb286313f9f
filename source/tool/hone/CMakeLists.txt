add_executable(spirv-hone batch.c command.c files.c help.c job.c main.c messages.c paths.c plan.c spirv_tools.c
               tools_library.c tools_programs.c words.c)
target_compile_options(spirv-hone PRIVATE ${HONE_WARNINGS})
target_link_libraries(spirv-hone PRIVATE hone-core hone-platform)
