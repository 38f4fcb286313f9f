include(GNUInstallDirs)

add_executable(spirv-hone batch.c command.c files.c help.c job.c main.c messages.c plan.c spirv_tools.c words.c)
target_compile_options(spirv-hone PRIVATE ${HONE_WARNINGS})
target_link_libraries(spirv-hone PRIVATE hone-core hone-platform)

install(TARGETS spirv-hone)
install(FILES ${PROJECT_SOURCE_DIR}/docs/spirv-hone.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
