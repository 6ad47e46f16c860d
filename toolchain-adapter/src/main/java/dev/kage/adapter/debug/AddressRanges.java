package dev.kage.adapter.debug;

/** Remaps .debug_aranges, the index from addresses to units. */
final class AddressRanges {
  /** The version, the unit's offset, two sizes, and padding that aligns the pairs. */
  private static final int HEADER = 12;

  private AddressRanges() {}

  static void remap(Cursor unit) {
    unit.skip(HEADER);
    while (unit.hasMore()) {
      Address start = unit.address();
      int at = unit.at();
      int length = unit.u32();
      if (start.moves()) {
        unit.section.putWord(at, start.length(length));
      }
    }
  }
}
