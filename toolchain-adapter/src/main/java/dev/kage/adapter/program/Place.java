package dev.kage.adapter.program;

import dev.kage.adapter.elf.Section;

/** An offset in a section of one of the link's objects. */
public record Place(Section section, int offset) {}
