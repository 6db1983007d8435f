cmake_minimum_required(VERSION 3.16)
set(target ${CMAKE_CURRENT_LIST_DIR}/../../targets/cortex-m4)
set(CMAKE_TOOLCHAIN_FILE ${target}/gcc.cmake CACHE FILEPATH "")
project(sensor LANGUAGES C)

add_subdirectory(../.. codekem)

add_executable(sensor main.c board.c ${target}/startup.c ${target}/memory.c)
target_compile_options(sensor PRIVATE -Os)
target_link_libraries(sensor PRIVATE codekem::mdpcNiederreiter9857 gcc)
target_link_options(sensor PRIVATE -nostdlib -T${target}/link.ld -Wl,--gc-sections)
