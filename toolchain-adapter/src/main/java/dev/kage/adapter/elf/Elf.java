package dev.kage.adapter.elf;

/** Numbers of the 32-bit ELF format that the reader and the writer share. */
final class Elf {
  /** The magic number, then: 32 bits, little-endian, version 1. */
  static final byte[] IDENTITY = {0x7f, 'E', 'L', 'F', 1, 1, 1};

  static final int RELOCATABLE = 1;
  static final int MACHINE_ARM = 40;

  static final int HEADER_SIZE = 52;
  static final int SECTION_HEADER_SIZE = 40;
  static final int SYMBOL_SIZE = 16;
  static final int RELOCATION_SIZE = 8;

  static final int SYMTAB = 2;
  static final int STRTAB = 3;
  static final int RELA = 4;
  static final int REL = 9;

  static final int FLAG_INFO_LINK = 0x40;
  static final int FLAG_GROUP = 0x200;

  /** Section indices from here up have a special meaning. */
  static final int FIRST_RESERVED_INDEX = 0xff00;

  private Elf() {}
}
