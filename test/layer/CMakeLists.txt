hone_missing(reason layer glslang cmocka)
if(reason)
    hone_skip_test(layer-protocol "${reason}")
else()
    set(module ${CMAKE_CURRENT_BINARY_DIR}/sum.spv)
    add_custom_command(OUTPUT ${module} DEPENDS shaders/sum.comp shaders/common.glsl VERBATIM
                       COMMAND ${SPIRV_HONE_GLSLANG} -V --quiet ${CMAKE_CURRENT_SOURCE_DIR}/shaders/sum.comp -o ${module})
    hone_add_c_test(layer-protocol SOURCES test_protocol.c mock_driver.c ${module} LIBRARIES hone-platform NEEDS cmocka
                    ARGS $<TARGET_FILE:hone-layer> ${module} ${CMAKE_CURRENT_BINARY_DIR}/protocol.log)
    target_include_directories(test-layer-protocol SYSTEM PRIVATE
                               $<TARGET_PROPERTY:hone-layer,INTERFACE_INCLUDE_DIRECTORIES>)
    add_dependencies(test-layer-protocol hone-layer)
endif()

hone_missing(reason layer device)
if(NOT reason)
    add_executable(test-layer-client client.c session.c)
    target_compile_options(test-layer-client PRIVATE ${HONE_WARNINGS})
    target_link_libraries(test-layer-client PRIVATE hone-platform Vulkan::Vulkan)
endif()
hone_add_python_test(layer test_layer.py NEEDS layer device glslang spirv-tools)
hone_add_python_test(layer-piglit piglit.py NEEDS layer device)
hone_add_python_test(layer-llama llama.py NEEDS layer device)
