
SECTIONS
{
  /* Holds nothing. It finds the end of all that the image loads into flash. */
  .kage.end (NOLOAD) : { __kage_image_end = .; } >${flash}

  .kage.manifest 0 (INFO) : { KEEP(*(.kage.manifest)) }
}

__kage_shadow_offset = ${shadowOffset};
__kage_arena_start = ORIGIN(KAGE_ARENA);
__kage_arena_end = ORIGIN(KAGE_ARENA) + LENGTH(KAGE_ARENA);
__kage_main_stack_start = ${mainStack.start};
__kage_main_stack_end = ${mainStack.start} + ${mainStack.size};

/* The executable region is a run of eighths of a block. Its grid is the smallest eighth for which
   the code, started on that grid, ends within the block. */
__kage_code_size = ABSOLUTE(__kage_handlers) - ADDR(${code});
__kage_lead = ${codeCanMove?then("ABSOLUTE(__kage_gap)", "ADDR(" + code + ")")};
__kage_grid =
<#list grids as grid>
  <#if grid?has_next>
  (ORIGIN(${flash}) % ${grid} == 0 ? ORIGIN(${flash}) % (8 * ${grid}) + __kage_lead - ORIGIN(${flash})
    : ALIGN(__kage_lead, ${grid}) % (8 * ${grid})) + __kage_code_size + 64 <= 8 * ${grid} ? ${grid} :
  <#else>
  ${grid};
  </#if>
</#list>
__kage_gap_alignment = ORIGIN(${flash}) % __kage_grid == 0 ? 1 : __kage_grid;
__kage_code_start = ORIGIN(${flash}) % __kage_grid == 0 ? ORIGIN(${flash}) : ADDR(${code});
__kage_code_end = ALIGN(ABSOLUTE(__kage_handlers), __kage_grid);
__kage_code_base = __kage_code_start & ~(8 * __kage_grid - 1);
__kage_code_eighths = (1 << (__kage_code_end - __kage_code_base) / __kage_grid)
  - (1 << (__kage_code_start - __kage_code_base) / __kage_grid);
__kage_code_rbar = __kage_code_base | ${codeRbar};
__kage_code_rasr = ${codeRasr} | (~__kage_code_eighths & 0xFF) << 8 | (LOG2CEIL(__kage_grid) + 2) << 1;

ASSERT(DEFINED(__kage_hardened), "Kage: this link skipped the hardener. Restore -wrapper in the linker's flags with: kage enable")
ASSERT(__kage_code_start % __kage_grid == 0 && __kage_code_eighths < 0x100, "Kage: no MPU region fits the code and nothing else. Give the vectors an output section of their own, or align the start of ${flash}.")
ASSERT(__kage_noinit_end <= ORIGIN(KAGE_DATA) + LENGTH(KAGE_DATA), "Kage: protected data overflows.")
ASSERT(ADDR(${ramSection}) + SIZEOF(${ramSection}) <= ORIGIN(${ram}) + LENGTH(${ram}), "Kage: the project's data doesn't fit in ${ram} beside the stacks and their shadow.")
