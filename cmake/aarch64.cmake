# A toolchain file that builds for Linux on 64-bit Arm: cmake -B build-aarch64 --toolchain cmake/aarch64.cmake
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(triple aarch64-linux-gnu)
include(${CMAKE_CURRENT_LIST_DIR}/linux-cross.cmake)
