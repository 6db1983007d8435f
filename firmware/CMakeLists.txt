# Each set is a static library, built only if something links it:
#
#   add_subdirectory(codekem/firmware codekem)
#   target_link_libraries(app PRIVATE codekem::hqc1v51)
cmake_minimum_required(VERSION 3.16)
project(codekem LANGUAGES C ASM)

function(codekem_library name)
  add_library(codekem_${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(codekem_${name} PUBLIC include PRIVATE ../wasm-src)
  set_target_properties(codekem_${name} PROPERTIES C_STANDARD 11)
  # The code is tuned and checked at -Os, and the depth of stack that it wipes assumes an optimised build.
  target_compile_options(codekem_${name} PRIVATE -Os -ffunction-sections -fdata-sections)
endfunction()

file(GLOB shared CONFIGURE_DEPENDS src/shared/*.c src/shared/*.S)
codekem_library(shared ${shared})

file(GLOB sets CONFIGURE_DEPENDS src/*.c)
foreach(source IN LISTS sets)
  get_filename_component(name ${source} NAME_WE)
  codekem_library(${name} ${source})
  target_link_libraries(codekem_${name} PRIVATE codekem_shared)
  add_library(codekem::${name} ALIAS codekem_${name})
endforeach()
