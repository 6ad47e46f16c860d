  /* Traps up to the end of the executable region, where flash could hold an older image's code. */
  .kage.fill : ALIGN(4)
  {
    FILL(0xFDDEFDDE)
    LONG(0xDEFDDEFD)
    . = MAX(ABSOLUTE(.), ABSOLUTE(__kage_code_end));
  } >${flash}
