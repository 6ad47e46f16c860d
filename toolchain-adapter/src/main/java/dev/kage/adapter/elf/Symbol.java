package dev.kage.adapter.elf;

/** A symbol. Compared by identity, since local names repeat within an object. */
public final class Symbol {
  public static final int LOCAL = 0;
  public static final int GLOBAL = 1;
  public static final int WEAK = 2;

  public static final int NOTYPE = 0;
  public static final int OBJECT = 1;
  public static final int FUNC = 2;
  public static final int SECTION = 3;
  public static final int FILE = 4;

  public static final int UNDEFINED = 0;
  public static final int ABSOLUTE = 0xfff1;
  public static final int COMMON = 0xfff2;

  /** The linker leaves local symbols with such a name out of the image's table. */
  public static final String UNNAMED = ".Lkage";

  public String name;
  public final int binding;
  public final int type;
  public int visibility;

  /** An offset into {@link #section}, with bit 0 set for a Thumb function. */
  public int value;

  public int size;
  public Section section;

  /** What stands in for the section when there is none: undefined, absolute or common. */
  public int reservedIndex = UNDEFINED;

  public Symbol(String name, int binding, int type, Section section, int value) {
    this.name = name;
    this.binding = binding;
    this.type = type;
    this.section = section;
    this.value = value;
  }

  public boolean isDefined() {
    return section != null || reservedIndex != UNDEFINED;
  }

  /** The place that the symbol names, without the Thumb bit. */
  public int offset() {
    return type == FUNC ? value & ~1 : value;
  }

  /** For a mapping symbol, 't' (Thumb), 'a' (Arm) or 'd' (data); else 0. */
  public char mapping() {
    boolean shaped = name.startsWith("$") && (name.length() == 2 || name.indexOf('.') == 2);
    return shaped && binding == LOCAL && "tad".indexOf(name.charAt(1)) >= 0 ? name.charAt(1) : 0;
  }

  @Override
  public String toString() {
    return type == SECTION && section != null ? section.name : name;
  }
}
