package dev.kage.adapter.debug;

import java.util.ArrayList;
import java.util.List;

/** Remaps the code addresses and lengths in a unit of .debug_info, and the lists that it uses. */
final class Entries {
  private static final int TAG_GNU_CALL_SITE = 0x4109;
  private static final int CALL_RETURN_PC = 0x7d;
  private static final int GNU_LOCVIEWS = 0x2137;

  /** A high_pc that is given as a distance from low_pc. */
  private record Length(Address low, int form, int at, int end, int value) {}

  private final Unit unit;
  private final Cursor in;
  private final List<Length> lengths = new ArrayList<>();
  private final List<Cursor> lists = new ArrayList<>();

  /** The GNU assembler writes lengths as LEB128, so its entries may grow and move. */
  private boolean mayGrow;

  private Entries(Unit unit) {
    this.unit = unit;
    in = unit.entries();
    for (Abbreviation shape : unit.abbreviations.values()) {
      mayGrow |= shape.has(Unit.HIGH_PC, Form.UDATA);
    }
  }

  static void remap(Unit unit, RangeLists rangeLists) {
    var entries = new Entries(unit);
    entries.readAll();
    // Clang shares a word of .debug_addr between a return address and the start of a range, so
    // distances are measured only once every address is decided.
    for (Length length : entries.lengths) {
      entries.remapLength(length);
    }
    Address base = unit.baseAddress();
    for (Cursor list : entries.lists) {
      rangeLists.remap(list, unit, base);
    }
  }

  private void readAll() {
    while (in.hasMore()) {
      Abbreviation shape = unit.shapeOfNext(in);
      if (shape != null) {
        readEntry(shape.tag(), shape.names(), shape.forms());
      }
    }
  }

  private void readEntry(int tag, int[] names, int[] forms) {
    Address low = null;
    for (int i = 0; i < names.length; i++) {
      int name = names[i];
      int form = forms[i];
      int at = in.at();
      if (Form.isAddress(form)) {
        Address address = unit.address(in, form);
        if (name == Unit.HIGH_PC && low != null) {
          low.endAt(address);
        } else if (name == CALL_RETURN_PC || name == Unit.LOW_PC && tag == TAG_GNU_CALL_SITE) {
          address.pointAtEnd();
        } else if (name == Unit.LOW_PC) {
          low = address;
        }
      } else {
        int value = Form.read(in, form);
        if (name != Unit.HIGH_PC) {
          noteReference(name, form, at, value);
        } else if (low != null && low.moves()) {
          lengths.add(new Length(low, form, at, in.at(), value));
        }
      }
    }
  }

  private void noteReference(int name, int form, int at, int value) {
    switch (form) {
      case Form.LOCLISTX -> lists.add(unit.indexedList(Unit.LOCLISTS_BASE, value));
      case Form.RNGLISTX -> lists.add(unit.indexedList(Unit.RNGLISTS_BASE, value));
      case Form.SEC_OFFSET, Form.DATA4 -> {
        // Before DWARF 4 only the relocation tells an offset from a constant.
        Cursor target = in.section.follow(at);
        if (target != null && !namesTable(name) && RangeLists.holdsLists(target.section)) {
          lists.add(target);
        }
      }
      case Form.REF4 -> {
        if (mayGrow) {
          in.section.keepDistance(at, unit.start, unit.start + value);
        }
      }
      case Form.REF_UDATA -> {
        if (mayGrow) {
          in.section.keepUlebDistance(at, in.at(), unit.start, unit.start + value);
        }
      }
      default -> {}
    }
  }

  /** These attributes point into a section of lists, but not at a list. */
  private static boolean namesTable(int name) {
    return name == GNU_LOCVIEWS || name == Unit.LOCLISTS_BASE || name == Unit.RNGLISTS_BASE;
  }

  private void remapLength(Length length) {
    int value = length.low.length(length.value);
    switch (length.form) {
      case Form.DATA4 -> in.section.putWord(length.at, value);
      case Form.UDATA -> in.section.putUleb(length.at, length.end, value);
      default -> throw in.section.malformed(length.at, "a length has no room to grow");
    }
  }
}
