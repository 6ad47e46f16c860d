package dev.kage.adapter.program;

import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntSupplier;

/**
 * A function's entry in {@code .ARM.extab}, which says where an exception lands for each range of
 * calls. The assembler has worked those distances out, so no relocation shows them.
 *
 * @param header the offset of the language's own data, after the unwind instructions
 * @param types the offset at which its table of types ends, or -1 if it has none
 * @param actions the offset of what follows the ranges
 */
public record CallSites(
    Place function, Section table, int header, int types, int actions, List<Range> ranges) {
  public static final int ULEB128 = 1;
  public static final int OMITTED = 0xff;

  private static final int WORDS = 3;

  /** Offsets from the function. A landing of 0 is none. */
  public record Range(int start, int size, int landing, int action) {}

  /** The entries of the functions in one code section. */
  public static List<CallSites> of(ElfObject object, Section code) {
    try {
      return entries(object, code);
    } catch (BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw Refusal.unsupported(code, 0, "Its exception table is damaged");
    }
  }

  private static List<CallSites> entries(ElfObject object, Section code) {
    List<CallSites> entries = new ArrayList<>();
    for (Section index : object.sections) {
      if (index.type == Section.ARM_EXIDX && index.link == code) {
        Map<Integer, Place> places = new TreeMap<>();
        for (Relocation r : index.relocations) {
          if (r.type() == Relocation.PREL31) {
            int offset = r.symbol().offset() + Addends.get(index, r);
            places.put(r.offset(), new Place(r.symbol().section, offset));
          }
        }
        places.forEach(
            (at, entry) -> {
              if (at % 8 == 4 && (entry.section() == null || !places.containsKey(at - 4))) {
                throw new IllegalArgumentException();
              }
              // A compact entry, whose top bit is set, only unwinds.
              if (at % 8 == 4 && entry.section().bytes().getInt(entry.offset()) >= 0) {
                entries.add(read(new Place(code, places.get(at - 4).offset() & ~1), entry));
              }
            });
      }
    }
    return entries;
  }

  private static CallSites read(Place function, Place entry) {
    ByteBuffer in = entry.section().bytes();
    int header = entry.offset() + 8 + 4 * (in.get(entry.offset() + 7) & 0xff);
    in.position(header);
    boolean fromFunction = (in.get() & 0xff) == OMITTED;
    int types = (in.get() & 0xff) == OMITTED ? -1 : uleb(in) + in.position();
    int encoding = in.get();
    if (!fromFunction || encoding != ULEB128 && encoding != WORDS) {
      throw Refusal.unsupported(
          function.section(), function.offset(), "Its exception table has an unknown form");
    }
    int actions = uleb(in) + in.position();
    IntSupplier offset = encoding == WORDS ? in::getInt : () -> uleb(in);
    List<Range> ranges = new ArrayList<>();
    while (in.position() < actions) {
      ranges.add(new Range(offset.getAsInt(), offset.getAsInt(), offset.getAsInt(), uleb(in)));
    }
    return new CallSites(function, entry.section(), header, types, actions, ranges);
  }

  private static int uleb(ByteBuffer in) {
    int first = in.get();
    return first >= 0 ? first : first & 0x7f | uleb(in) << 7;
  }
}
