  .kage.data : ALIGN(8)
  {
    __kage_data_start = .;
    *(.kage.data*)
    . = ALIGN(4);
    __kage_data_end = .;
  } >KAGE_DATA AT>${flash}
  __kage_data_load = LOADADDR(.kage.data);

  .kage.bss (NOLOAD) : ALIGN(4)
  {
    __kage_bss_start = .;
    *(.kage.bss*)
    . = ALIGN(4);
    __kage_bss_end = .;
  } >KAGE_DATA

  .kage.noinit (NOLOAD) : ALIGN(4)
  {
    __kage_noinit_start = .;
    KEEP(*(.kage.noinit*))
    . = ALIGN(4);
    __kage_noinit_end = .;
  } >KAGE_DATA

  /* Buffers that are only offered as stacks need an address but no RAM. A write to one is a violation. */
  .kage.shadow (NOLOAD) :
  {
<#list buffers as buffer>
    *(.bss.${buffer.name} .bss.${buffer.name}.[0-9]* .bss.*.${buffer.name})
</#list>
    . = MAX(., LENGTH(KAGE_SHADOW));
  } >KAGE_SHADOW
  .kage.arena (NOLOAD) : { . += LENGTH(KAGE_ARENA); } >KAGE_ARENA
