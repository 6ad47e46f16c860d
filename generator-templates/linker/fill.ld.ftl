  /* Traps up to the end of the executable region, where flash could hold an older image's code. */
  .kage.fill : ALIGN(4)
  {
    KEEP(*(.kage.fill))
    FILL(0xFDDEFDDE)
    . = MAX(ABSOLUTE(.), ABSOLUTE(__kage_code_end));
  } >${flash}
