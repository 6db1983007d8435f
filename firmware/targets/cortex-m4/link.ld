/* A Cortex-M4 with flash at address 0, as on QEMU's mps2-an386. An STM32F4 has it at 0x08000000. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 256K
  SRAM (rw) : ORIGIN = 0x20000000, LENGTH = 128K
}

ENTRY(reset)

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text .text.*) *(.rodata .rodata.*) } > FLASH
  .data : { data_start = .; *(.data .data.*) data_end = .; } > SRAM AT > FLASH
  .bss (NOLOAD) : { bss_start = .; *(.bss .bss.* COMMON) bss_end = .; } > SRAM
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

data_image = LOADADDR(.data);
stack_top = ORIGIN(SRAM) + LENGTH(SRAM);
