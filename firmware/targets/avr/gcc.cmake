# A CMake toolchain file for avr-gcc and an ATmega1284P.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER avr-gcc)
set(CMAKE_C_FLAGS_INIT "-mmcu=atmega1284p -ffreestanding")
set(CMAKE_ASM_FLAGS_INIT "-mmcu=atmega1284p")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
