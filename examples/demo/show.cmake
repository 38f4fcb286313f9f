# Shows the shader, optimizes it into FOLDER with the program HONE, and counts what is left. spirv-opt does the same if
# it is in one of PREFIXES or on the PATH.
set(source ${CMAKE_CURRENT_LIST_DIR}/rows.comp)

function(print_row title loops instructions)
    string(SUBSTRING "${title}               " 0 15 title)
    string(SUBSTRING "${loops}       " 0 7 loops)
    message("${title}${loops}${instructions}")
endfunction()

function(print_counts title module)
    execute_process(COMMAND ${HONE} --print-all --stats ${module} -o - OUTPUT_QUIET ERROR_VARIABLE text
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL ", continue b" headers "${text}")
    list(LENGTH headers loops)
    string(REGEX MATCH "instructions in functions +([0-9]+)" unused "${text}")
    print_row("${title}" ${loops} ${CMAKE_MATCH_1})
endfunction()

file(READ ${source} text)
string(REGEX MATCH "void main.*" main "${text}")
message("\n${main}")

execute_process(COMMAND ${HONE} -O --remarks ${source}.spv -o ${FOLDER}/rows.hone.spv ERROR_VARIABLE remarks
                COMMAND_ERROR_IS_FATAL ANY)
message("$ spirv-hone -O --remarks rows.comp.spv -o rows.hone.spv\n${remarks}")

print_row("" loops instructions)
print_counts(input ${source}.spv)
find_program(peer spirv-opt HINTS ${PREFIXES} PATH_SUFFIXES bin)
if(peer)
    execute_process(COMMAND ${peer} -O ${source}.spv -o ${FOLDER}/rows.opt.spv COMMAND_ERROR_IS_FATAL ANY)
    print_counts("spirv-opt -O" ${FOLDER}/rows.opt.spv)
endif()
print_counts("spirv-hone -O" ${FOLDER}/rows.hone.spv)
