  .kage.text : ALIGN(4)
  {
    __kage_text_start = .;
    *(.kage.gate.*)
    *(.kage.text*)
    __kage_text_end = .;
  } >${flash}

  /* Only one stretch of memory is executable, so all other code joins it, RAM functions included. */
  .text.gathered :
  {
    INPUT_SECTION_FLAGS(SHF_EXECINSTR) *(*)
  } >${flash}

  .kage.tables : ALIGN(4)
  {
    __kage_handlers = .;
    KEEP(*(.isr_vector .isr_vector.*))
    FILL(0)
    . = MAX(., ${handlerBytes});
    __kage_handlers_end = .;

    __kage_mpu_table = .;
<#list rows as row>
    LONG(${row.rbar}) LONG(${row.rasr}) /* ${row.purpose} */
</#list>
    LONG(__kage_code_rbar) LONG(__kage_code_rasr) /* the code */
<#list laterRbars as rbar>
    LONG(${rbar}) LONG(0x00000000) /* ${rbar?has_next?then("free", "the running task's guard, which the core sets")} */
</#list>
    __kage_mpu_table_end = .;

    *(.kage.rodata*)
  } >${flash}

  .kage.frames : ALIGN(4)
  {
    __kage_frames = .;
    KEEP(*(.kage.frames))
    __kage_frames_end = .;
  } >${flash}
