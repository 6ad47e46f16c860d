  /* Behind a bootloader, the code starts on its region's grid, so that the bootloader stays outside. */
  .kage.gap (NOLOAD) :
  {
    __kage_gap = .;
    . = ORIGIN(${flash}) % __kage_grid == 0 ? . : ALIGN(__kage_grid);
  } >${flash}
