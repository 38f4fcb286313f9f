if(SPIRV_HONE_GLSLANG)
    # A flag that names no pass, so the tests get the shader as glslang made it.
    spirv_hone_add_shaders(api-shaders SOURCES sample.comp uniforms.comp EMBED FLAGS --validate-after-all)
endif()

hone_add_c_test(api SOURCES test_api.c sample.c LIBRARIES api-shaders NEEDS cmocka glslang)
hone_add_c_test(api-variants SOURCES test_variants.c sample.c LIBRARIES api-shaders hone-platform
                NEEDS cmocka glslang)
hone_add_c_test(api-profile SOURCES test_profile.c sample.c LIBRARIES api-shaders NEEDS cmocka glslang)
hone_add_c_test(api-scalar-text SOURCES test_scalar_text.c NEEDS cmocka)
hone_add_test(example-ubershader COMMAND $<TARGET_FILE:ubershader> NEEDS device glslang)
