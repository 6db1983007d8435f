cmake_minimum_required(VERSION 3.16)
set(target ${CMAKE_CURRENT_LIST_DIR}/../../targets/avr)
set(CMAKE_TOOLCHAIN_FILE ${target}/gcc.cmake CACHE FILEPATH "")
project(token LANGUAGES C ASM)

add_subdirectory(../.. codekem)

add_executable(token main.c spi_flash.c ${target}/startup.S ${target}/memory.S)
target_compile_options(token PRIVATE -Os)
target_link_libraries(token PRIVATE codekem::goppaMcEliece2048 gcc)
target_link_options(token PRIVATE -nostdlib -T${target}/link.ld -Wl,--gc-sections)
