package dev.kage.adapter.debug;

import java.util.HashMap;
import java.util.Map;

/** A unit of .debug_info: its header, and what its first entry says about all the others. */
final class Unit {
  static final int LOW_PC = 0x11;
  static final int HIGH_PC = 0x12;
  static final int ADDR_BASE = 0x73;
  static final int RNGLISTS_BASE = 0x74;
  static final int LOCLISTS_BASE = 0x8c;
  private static final int STMT_LIST = 0x10;
  private static final int COMP_DIR = 0x1b;
  private static final int GNU_DWO_NAME = 0x2130;

  private static final int COMPILE_UNIT = 1;
  private static final int TYPE_UNIT = 2;
  private static final int SKELETON_UNIT = 4;

  private record Value(int form, int at) {}

  /** The offset that references within the unit count from. */
  final int start;

  final Map<Integer, Abbreviation> abbreviations;
  private final DebugSection section;
  private final Cursor header;
  private final int firstEntry;
  private final Map<Integer, Value> root = new HashMap<>();

  Unit(Cursor in) {
    header = in;
    section = in.section;
    start = in.at() - 4;
    boolean modern = in.version() >= 5;
    int type = modern ? in.u8() : COMPILE_UNIT;
    in.skip(modern ? 1 : 0); // The size of an address, which DWARF 5 puts first.
    Cursor table = section.follow(in.skip(4));
    in.skip(!modern ? 1 : type == TYPE_UNIT ? 12 : 0);
    if (table == null) {
      throw in.malformed("a unit has no abbreviations");
    }
    abbreviations = Abbreviation.readTable(table);
    firstEntry = in.at();
    if (type != SKELETON_UNIT) {
      readRoot(in);
    }
    if (type == SKELETON_UNIT || root.containsKey(GNU_DWO_NAME)) {
      throw in.malformed("part of it is in a .dwo file; compile without -gsplit-dwarf");
    }
  }

  Cursor entries() {
    return new Cursor(section, firstEntry, header.end);
  }

  /** Moves past an entry's code. The result is null at the end of a list of children. */
  Abbreviation shapeOfNext(Cursor in) {
    int code = in.uleb();
    Abbreviation shape = abbreviations.get(code);
    if (shape == null && code != 0) {
      throw in.malformed("abbreviation " + code + " is not defined");
    }
    return shape;
  }

  /** Moves past a value in one of the address forms. */
  Address address(Cursor in, int form) {
    return form == Form.ADDR ? in.address() : indexedAddress(Form.read(in, form));
  }

  Address indexedAddress(int index) {
    Cursor table = table(ADDR_BASE);
    table.skip(4 * index);
    return table.address();
  }

  /** The list with this index in the table that a base attribute names. */
  Cursor indexedList(int baseAttribute, int index) {
    Cursor table = table(baseAttribute);
    int base = table.skip(4 * index);
    return table.section.from(base + table.u32());
  }

  /** What offsets in the unit's lists count from, or null. */
  Address baseAddress() {
    Value low = root.get(LOW_PC);
    return low == null ? null : address(section.from(low.at), low.form);
  }

  /** Where the unit's line table starts, or null. */
  Cursor lineTable() {
    return follow(STMT_LIST);
  }

  /** The compiler's working directory, or the empty string. */
  String directory() {
    Value value = root.get(COMP_DIR);
    return value == null ? "" : Form.string(section.from(value.at), value.form);
  }

  private void readRoot(Cursor in) {
    Abbreviation shape = in.hasMore() ? shapeOfNext(in) : null;
    for (int i = 0; shape != null && i < shape.names().length; i++) {
      root.put(shape.names()[i], new Value(shape.forms()[i], in.at()));
      if (shape.names()[i] == GNU_DWO_NAME) {
        return;
      }
      Form.read(in, shape.forms()[i]);
    }
  }

  private Cursor follow(int attribute) {
    Value value = root.get(attribute);
    return value == null ? null : section.follow(value.at);
  }

  private Cursor table(int baseAttribute) {
    Cursor table = follow(baseAttribute);
    if (table == null) {
      throw header.malformed("a unit uses an index but has no table for it");
    }
    return table;
  }
}
