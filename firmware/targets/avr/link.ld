/* An ATmega1284P, for GNU ld or lld. Both give SRAM the addresses from 0x800000 on. */
MEMORY {
  flash (rx) : ORIGIN = 0, LENGTH = 128K
  sram (rw) : ORIGIN = 0x800100, LENGTH = 16K
}
ENTRY(__vectors)

SECTIONS {
  /* The tables come first, because LPM reaches only 64 KiB. */
  .text : { KEEP(*(.vectors)) *(.progmem*) . = ALIGN(2); *(.text*) } > flash
  .data : { __data_start = .; *(.data*) *(.rodata*) __data_end = .; } > sram AT > flash
  .bss (NOLOAD) : { *(.bss*) *(COMMON) __bss_end = .; } > sram
}
__data_load_start = LOADADDR(.data);
__stack = ORIGIN(sram) + LENGTH(sram) - 1;
ASSERT(__data_load_start + SIZEOF(.data) <= 64K, "startup.S copies variables from the first 64 KiB of flash")
