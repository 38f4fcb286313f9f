# Optimizes INPUT into OUTPUT with the program HONE, and prints the functions of both.

function(show_functions title module)
    execute_process(COMMAND ${HONE} --print-all ${module} -o - OUTPUT_QUIET ERROR_VARIABLE text
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "[^\n]* = OpFunction .*" functions "${text}")
    message("==== ${title}: ${module}\n\n${functions}")
endfunction()

execute_process(COMMAND ${HONE} -O --remarks --stats ${INPUT} -o ${OUTPUT} ERROR_VARIABLE report
                COMMAND_ERROR_IS_FATAL ANY)
show_functions(Before ${INPUT})
show_functions(After ${OUTPUT})
message("==== spirv-hone -O --remarks --stats\n\n${report}")
