package dev.kage.adapter.layout;

import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.Encoder;
import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.program.Addends;
import dev.kage.adapter.program.CallSites;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Rewrites the call ranges and landing pads of C++'s exception tables for code that has moved. */
final class ExceptionTables {
  /** A width for the distance to the types that doesn't depend on that distance. */
  private static final int DISTANCE_BYTES = 3;

  private ExceptionTables() {}

  static void remap(ElfObject object, Map<Section, Layout> moved) {
    List<CallSites> entries = new ArrayList<>();
    moved.keySet().forEach(code -> entries.addAll(CallSites.of(object, code)));
    // From the back, so that the offsets of the entries still to do stay true.
    entries.sort(Comparator.comparingInt(CallSites::header).reversed());
    for (CallSites entry : entries) {
      splice(object, entry, header(entry, moved.get(entry.function().section())));
    }
  }

  /** All from the header to the actions, grown or shrunk by whole words. */
  private static byte[] header(CallSites entry, Layout layout) {
    int function = entry.function().offset();
    int origin = layout.start(function);
    var ranges = new Encoder();
    for (CallSites.Range range : entry.ranges()) {
      int start = layout.start(function + range.start());
      int end = Math.max(start, layout.end(function + range.start() + range.size()));
      int landing = range.landing() == 0 ? 0 : layout.start(function + range.landing()) - origin;
      ranges.uleb(start - origin).uleb(end - start).uleb(landing).uleb(range.action());
    }
    int width = new Encoder().uleb(ranges.size()).size();
    int size = 3 + (entry.types() < 0 ? 0 : DISTANCE_BYTES) + width + ranges.size();
    width += Math.floorMod(entry.actions() - entry.header() - size, 4);

    var out = new Encoder().u8(CallSites.OMITTED).u8(entry.table().data[entry.header() + 1]);
    if (entry.types() >= 0) {
      out.uleb(1 + width + ranges.size() + entry.types() - entry.actions(), DISTANCE_BYTES);
    }
    return out.u8(CallSites.ULEB128).uleb(ranges.size(), width).append(ranges.bytes()).bytes();
  }

  private static void splice(ElfObject object, CallSites entry, byte[] header) {
    Section table = entry.table();
    int tail = entry.actions();
    int growth = entry.header() + header.length - tail;
    var bytes = ByteBuffer.allocate(table.size() + growth).put(table.data, 0, entry.header());
    table.data = bytes.put(header).put(table.data, tail, table.size() - tail).array();
    table.relocations.replaceAll(r -> r.offset() < tail ? r : r.at(r.offset() + growth));
    for (Section index : object.sections) {
      for (Relocation r :
          index.type == Section.ARM_EXIDX ? index.relocations : List.<Relocation>of()) {
        boolean bySection = r.symbol().section == table && r.symbol().type == Symbol.SECTION;
        if (bySection && Addends.get(index, r) >= tail) {
          Addends.set(index, r, Addends.get(index, r) + growth);
        }
      }
    }
    for (Symbol symbol : object.symbols) {
      symbol.value += symbol.section == table && symbol.value >= tail ? growth : 0;
    }
  }
}
