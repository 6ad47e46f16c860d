  /* Behind a bootloader, the code starts on its region's grid, so that the bootloader stays outside. */
  .kage.gap (NOLOAD) :
  {
    __kage_gap = .;
    . = ALIGN(__kage_gap_alignment);
  } >${flash}
