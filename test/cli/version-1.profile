spirv-hone profile 1
device llvmpipe
# For version-1.spvasm, with the generator's word zeroed. Neither file may change.

0123456789abcdef 0=1,7=0x3f800000 frozen --loop-hints=roll -O
481d317e087560cc * open --strip-debug
481d317e087560cc - untouched
481d317e087560cc 0=0x40 open -Os
481d317e087560cc 0=8 frozen -O --loop-unroll-partial=4  # a comment
