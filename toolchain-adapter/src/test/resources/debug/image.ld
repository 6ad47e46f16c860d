SECTIONS {
  .text 0x08000000 : { *(.text) }
  .data 0x20000000 : { *(.rodata* .data* .bss* .init_array* .fini_array* .ARM.extab*) }
  /DISCARD/ : { *(.ARM.exidx*) }
}
