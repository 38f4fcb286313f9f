# A toolchain file that builds for Linux on 32-bit Arm: cmake -B build-arm --toolchain cmake/arm.cmake
set(CMAKE_SYSTEM_PROCESSOR arm)
set(triple arm-linux-gnueabihf)
include(${CMAKE_CURRENT_LIST_DIR}/linux-cross.cmake)
