#include "tool/hone/help.h"

#include "api/pass_flags.h"

#include <stdio.h>

static const char *const OPTIONS[] = {
    "spirv-hone: a SPIR-V optimizer that takes spirv-opt's flags\n"
    "\n"
    "Usage: spirv-hone [flags] [IN] -o OUT\n"
    "       spirv-hone [flags] FILES_OR_FOLDERS... --out-dir DIR\n"
    "\n"
    "IN is a binary or assembly text; '-' or none is the standard input. '-o -' is the standard\n"
    "output, and OUT may be IN. Passes run in the order given; with none, the output is the input.\n"
    "\n",

    "Recipes:\n"
    "  -O                        optimize for speed\n"
    "  -Os                       optimize for size; never makes a module larger\n"
    "  --legalize-hlsl           make the output of HLSL front ends legal for Vulkan\n"
    "  --profile=FILE            give each shader the flags of its line in FILE, in place of -O or -Os\n"
    "  -Oconfig=FILE, @FILE      read more arguments from FILE\n"
    "\n"
    "What passes may do:\n"
    "  --strict-float            keep floating-point results exact, signed zeros and NaNs included\n"
    "  --fast-math               also reassociate floats and use inexact reciprocals\n"
    "  --assume-loops-end        delete a loop that has no effect, without a proof that it ends\n"
    "  --assume-bound-descriptors\n"
    "                            every descriptor is valid, so a load may leave the branch that guards it\n"
    "  --for-driver              no translator will read the output, so allow what those lack\n"
    "  --unroll-limit=N          under -O, follow an Unroll hint up to N instructions\n"
    "  --loop-hints=WHICH        keep, drop, unroll or roll: the hint of every loop\n"
    "  --preserve-bindings       keep resources that are not used\n"
    "  --preserve-interface      keep inputs and outputs that are not used\n"
    "  --preserve-spec-constants keep specialization constants that are not used\n"
    "  --avoid=SHAPE[,SHAPE]     leave none of: wrappers, undef, struct-phi, mixed-signs\n"
    "  --max-id-bound=N          allow an id bound above 4194303\n"
    "  --entry-point NAME        keep this entry point, and remove the others\n"
    "  --next-stage FILE         remove the outputs that the shader in FILE never reads\n"
    "\n"
    "Specialization:\n"
    "  --specialize ID=VALUE     freeze one constant, by id or by name, and fold what depends on it\n"
    "  --assume NAME=VALUE, --assume NAME=LOW..HIGH\n"
    "                            rely on the value or the range of a push constant or a uniform\n"
    "  --set-spec-const-default-value \"ID:VALUE ...\"\n"
    "                            change defaults, and freeze nothing\n"
    "  --freeze-spec-const       freeze every constant at its default\n"
    "  --fold-spec-const-op-composite\n"
    "                            fold the derived constants whose operands are known\n"
    "\n",

    "Many files:\n"
    "  --out-dir DIR             write each file, and each .spv under a folder, to its place in DIR\n"
    "  -j N                      use N threads (default: one a core)\n"
    "  --report FILE             write each file's figures as JSON\n"
    "\n"
    "Checks and text:\n"
    "  --validate                run SPIRV-Tools' validator on the input and the output\n"
    "  --target-env=ENV          vulkan1.0 to vulkan1.4, spv1.0 to spv1.6, opencl... or opengl...\n"
    "  --skip-validation         turn off --validate and the version check of --target-env\n"
    "  --validate-after-all      after each pass, verify the IR and what the pass claims\n"
    "  -S                        write assembly text (needs SPIRV-Tools)\n"
    "  For the validator: --before-hlsl-legalization --relax-block-layout --relax-logical-pointer\n"
    "    --relax-struct-store --scalar-block-layout --skip-block-layout\n"
    "    --workgroup-scalar-block-layout\n"
    "\n"
    "Reports, on the standard error:\n"
    "  --stats                   sizes before and after, and the time of each stage\n"
    "  --time-report             the time of each pass\n"
    "  --print-all               the IR at the start, and after each pass that changes it\n"
    "  --remarks[=json]          what was done to each loop, or why not\n"
    "  --explain-loops           each loop's recurrences, trip count and dependences\n"
    "  --dot[=FILE]              the control flow with its loops, for Graphviz\n"
    "\n",

    "Finding the pass that upsets a driver:\n"
    "  --list-passes             print the name of each pass, and what it does\n"
    "  --disable=NAME[,NAME]     leave these passes out\n"
    "  --stop-after=N            run only the first N passes, and name the last\n"
    "  --reference-mode          take no shortcut that only saves time\n"
    "\n"
    "Loops, as in spirv-opt:\n"
    "  --loop-fission=N --loop-fusion=N --loop-invariant-code-motion --loop-peeling\n"
    "  --loop-peeling-threshold=N --loop-unroll --loop-unroll-partial=N --loop-unswitch\n"
    "  and, of our own, --loop-unroll-and-jam=N\n"
    "Other single passes, as in spirv-opt:\n"
    "  --cfg-cleanup --eliminate-dead-code-aggressive --flatten-decorations --unify-const"};

static void print_pass_flags(void) {
    enum { WIDTH = 100 };
    uint32_t column = WIDTH;
    for (PassFlagCursor cursor = {0}; next_pass_flag(&cursor); column += 1 + cursor.usage_length) {
        if (column + 1 + cursor.usage_length > WIDTH) {
            (void)fputs("\n ", stdout);
            column = 1;
        }
        (void)printf(" %.*s", (int)cursor.usage_length, cursor.usage);
    }
}

void print_help(void) {
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) (void)fputs(OPTIONS[i], stdout);
    print_pass_flags();
    (void)fputs("\n\n"
                "  -h, --help                print this text\n"
                "  --version                 print the version\n"
                "\n"
                "The exit status is 0 on success, and 1 if anything failed.\n",
                stdout);
}

void print_passes(void) {
    for (uint32_t row = 0; row < PASS_COUNT; row++)
        (void)printf("%-26s %s\n", PASSES[row].name, PASSES[row].summary);
}
