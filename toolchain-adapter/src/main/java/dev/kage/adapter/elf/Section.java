package dev.kage.adapter.elf;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A section with its relocations. Compared by identity, since names repeat within an object. */
public final class Section {
  public static final int PROGBITS = 1;
  public static final int NOBITS = 8;
  public static final int GROUP = 17;
  public static final int ARM_EXIDX = 0x70000001;

  public static final int WRITE = 1;
  public static final int ALLOC = 2;
  public static final int EXECUTE = 4;
  public static final int LINK_ORDER = 0x80;

  public String name;
  public final int type;
  public final int flags;
  public int alignment;
  public int entrySize;

  /** The contents; for a group, its flag word; empty for {@link #NOBITS}. */
  public byte[] data;

  /** The size of a {@link #NOBITS} section. */
  public int reserved;

  /** The section that this one is ordered by, as an unwind table is by its code. */
  public Section link;

  /** A group's signature and members. */
  public Symbol signature;

  public final List<Section> members = new ArrayList<>();
  public final List<Relocation> relocations = new ArrayList<>();

  public Section(String name, int type, int flags, int alignment, byte[] data) {
    this.name = name;
    this.type = type;
    this.flags = flags;
    this.alignment = alignment;
    this.data = data;
  }

  public int size() {
    return type == NOBITS ? reserved : data.length;
  }

  public boolean has(int flag) {
    return (flags & flag) != 0;
  }

  public boolean isCode() {
    return has(ALLOC) && has(EXECUTE) && data.length > 0;
  }

  /** A little-endian view that writes through to {@link #data}. */
  public ByteBuffer bytes() {
    return ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public String toString() {
    return name;
  }
}
