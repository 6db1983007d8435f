# A CMake toolchain file for arm-none-eabi-gcc, with no C library.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_C_FLAGS_INIT "-mthumb -mcpu=cortex-m4 -ffreestanding")
set(CMAKE_ASM_FLAGS_INIT "-mthumb -mcpu=cortex-m4")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
