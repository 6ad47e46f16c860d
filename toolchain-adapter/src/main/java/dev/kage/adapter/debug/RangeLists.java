package dev.kage.adapter.debug;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Remaps range lists and location lists. A location list adds an expression to each range. */
final class RangeLists {
  // The kinds of entry in a DWARF 5 location list. Range lists have no default entry, so their
  // later kinds are numbered one lower.
  private static final int END_OF_LIST = 0;
  private static final int BASE_ADDRESSX = 1;
  private static final int STARTX_ENDX = 2;
  private static final int STARTX_LENGTH = 3;
  private static final int OFFSET_PAIR = 4;
  private static final int DEFAULT_LOCATION = 5;
  private static final int BASE_ADDRESS = 6;
  private static final int START_END = 7;
  private static final int START_LENGTH = 8;
  private static final int GNU_VIEW_PAIR = 9;

  /** Before DWARF 5, this in place of a start announces a base address. */
  private static final int NEW_BASE = -1;

  /** The entries already remapped: GCC lets lists share their tails. */
  private final Map<DebugSection, BitSet> done = new HashMap<>();

  static boolean holdsLists(DebugSection section) {
    return switch (section.name()) {
      case ".debug_ranges", ".debug_loc", ".debug_rnglists", ".debug_loclists" -> true;
      default -> false;
    };
  }

  /** Keeps the index at the head of a DWARF 5 unit of lists true. */
  static void keepIndex(Cursor unit) {
    unit.version();
    unit.skip(2); // The sizes of an address and of a segment selector.
    int count = unit.u32();
    int base = unit.at();
    for (int i = 0; i < count; i++) {
      unit.section.keepDistance(unit.at(), base, base + unit.u32());
    }
  }

  void remap(Cursor list, Unit unit, Address base) {
    BitSet seen = done.get(list.section);
    if (seen == null) {
      seen = new BitSet();
      done.put(list.section, seen);
    }
    boolean locations = list.section.name().startsWith(".debug_loc");
    if (list.section.name().endsWith("lists")) {
      remapTagged(list, unit, base, locations, seen);
    } else {
      remapPairs(list, base, locations, seen);
    }
  }

  /** DWARF 2 to 4: pairs of words, either relocated or counted from the base. */
  private static void remapPairs(Cursor in, Address base, boolean locations, BitSet seen) {
    while (isFirstVisit(in, seen)) {
      int at = in.at();
      int from = in.u32();
      int to = in.u32();
      if (in.section.isRelocated(at)) {
        in.section.address(at).endAt(in.section.address(at + 4));
      } else if (from == NEW_BASE) {
        base = in.section.address(at + 4);
        continue;
      } else if (from == 0 && to == 0) {
        return;
      } else if (base != null && base.moves()) {
        int end = base.endOfRange(base.old + from, base.old + to) - base.now();
        // Two zeros would end the list, so a range that has become empty there moves along.
        in.section.putWord(at, end == 0 ? 1 : base.start(base.old + from) - base.now());
        in.section.putWord(at + 4, end == 0 ? 1 : end);
      }
      in.skip(locations ? in.u16() : 0);
    }
  }

  /** DWARF 5: each entry starts with its kind. */
  private static void remapTagged(
      Cursor in, Unit unit, Address base, boolean locations, BitSet seen) {
    while (isFirstVisit(in, seen)) {
      int code = in.u8();
      int kind = locations || code < DEFAULT_LOCATION ? code : code + 1;
      switch (kind) {
        case END_OF_LIST -> {
          return;
        }
        case BASE_ADDRESSX -> base = unit.indexedAddress(in.uleb());
        case BASE_ADDRESS -> base = in.address();
        case STARTX_ENDX -> unit.indexedAddress(in.uleb()).endAt(unit.indexedAddress(in.uleb()));
        case START_END -> in.address().endAt(in.address());
        case STARTX_LENGTH -> remapLength(unit.indexedAddress(in.uleb()), in);
        case START_LENGTH -> remapLength(in.address(), in);
        case OFFSET_PAIR -> remapOffsets(base, in);
        case GNU_VIEW_PAIR -> remapOffsets(null, in);
        case DEFAULT_LOCATION -> {}
        default -> throw in.malformed("list entry kind " + code + " is unknown");
      }
      if (locations && kind != BASE_ADDRESSX && kind != BASE_ADDRESS && kind != GNU_VIEW_PAIR) {
        in.skip(in.uleb());
      }
    }
  }

  private static boolean isFirstVisit(Cursor in, BitSet seen) {
    boolean first = !seen.get(in.at());
    seen.set(in.at());
    return first;
  }

  private static void remapLength(Address start, Cursor in) {
    int at = in.at();
    int length = in.uleb();
    if (start.moves()) {
      in.section.putUleb(at, in.at(), start.length(length));
    }
  }

  private static void remapOffsets(Address base, Cursor in) {
    int first = in.at();
    int from = in.uleb();
    int second = in.at();
    int to = in.uleb();
    if (base != null && base.moves()) {
      int end = base.endOfRange(base.old + from, base.old + to);
      in.section.putUleb(first, second, base.start(base.old + from) - base.now());
      in.section.putUleb(second, in.at(), end - base.now());
    }
  }
}
