package dev.kage.adapter.debug;

import dev.kage.adapter.elf.Encoder;
import dev.kage.adapter.elf.MalformedObjectException;
import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.layout.OffsetMap;
import java.util.ArrayList;
import java.util.List;

/**
 * A debug section under edit. Readers see the original bytes and name places by their original
 * offsets; nothing changes until {@link #commit}.
 */
final class DebugSection {
  /** Enough LEB128 bytes for any offset within a unit. */
  private static final int WIDE = 4;

  /** A field that holds {@code to - from}, as a word or as a wide LEB128 number. */
  private record Distance(int at, int from, int to, boolean leb) {}

  final byte[] original;
  final Splices splices = new Splices();
  private final Section section;
  private final DebugSections all;
  private final List<Distance> distances = new ArrayList<>();

  // Made on first use, since most of -g3's many sections are never read or changed.
  private byte[] patched;
  private Symbol[] symbols;
  private Address[] addresses;

  DebugSection(Section section, DebugSections all) {
    this.section = section;
    this.all = all;
    original = section.data;
  }

  String name() {
    return section.name;
  }

  Cursor from(int offset) {
    return new Cursor(this, offset, original.length);
  }

  boolean isRelocated(int at) {
    return symbolAt(at) != null;
  }

  /** A cursor at the place that a word refers to, or null if that is in no debug section. */
  Cursor follow(int at) {
    Symbol symbol = symbolAt(at);
    DebugSection target = symbol == null ? null : all.of(symbol.section);
    return target == null ? null : target.from(symbol.value + from(at).u32());
  }

  /** The address in a word. All its readers get the same object. */
  Address address(int at) {
    int addend = from(at).u32();
    if (addresses == null) {
      addresses = new Address[original.length];
    }
    if (addresses[at] == null) {
      Symbol symbol = symbolAt(at);
      Section target = symbol == null ? null : symbol.section;
      int offset = target == null ? addend : symbol.offset() + addend;
      addresses[at] = new Address(target, all.mapOf(target), offset);
    }
    return addresses[at];
  }

  void putByte(int at, int value) {
    if (patched == null) {
      patched = original.clone();
    }
    patched[at] = (byte) value;
  }

  void putWord(int at, int value) {
    for (int i = 0; i < 4; i++) {
      putByte(at + i, value >> 8 * i);
    }
  }

  /** Replaces the LEB128 number in {@code [from, to)}, which grows only if it must. */
  void putUleb(int from, int to, int value) {
    if (to - from == 1 && value >>> 7 == 0) {
      putByte(from, value);
    } else {
      replace(from, to, new Encoder().uleb(value, Math.min(to - from, 5)).bytes());
    }
  }

  void replace(int from, int to, byte[] bytes) {
    splices.add(from, to, bytes);
  }

  /** Declares that a word holds the distance between two places in this section. */
  void keepDistance(int at, int from, int to) {
    distances.add(new Distance(at, from, to, false));
  }

  /** As {@link #keepDistance}, for a LEB128 number. Widening it now settles the layout at once. */
  void keepUlebDistance(int at, int end, int from, int to) {
    replace(at, end, new byte[WIDE]);
    distances.add(new Distance(at, from, to, true));
  }

  /** Fixes the new layout. Every section needs one before any commits. */
  void settle() {
    if (!splices.settle()) {
      throw malformed(0, "its entries overlap");
    }
  }

  void commit() {
    for (Relocation relocation : section.relocations) {
      updateAddend(relocation.offset(), relocation.symbol());
    }
    section.data = patched == null ? original : patched;
    if (!splices.isEmpty()) {
      section.data = splices.applyTo(section.data);
      updateDistances();
      moveRelocations();
    }
  }

  MalformedObjectException malformed(int at, String cause) {
    return new MalformedObjectException(
        "its debug information can't be read at %s+0x%x: %s".formatted(name(), at, cause));
  }

  private Symbol symbolAt(int at) {
    if (symbols == null) {
      symbols = new Symbol[original.length + 1];
      for (Relocation relocation : section.relocations) {
        symbols[relocation.offset()] = relocation.symbol();
      }
    }
    return symbols[at];
  }

  private void updateAddend(int at, Symbol symbol) {
    OffsetMap code = all.mapOf(symbol.section);
    DebugSection debug = all.of(symbol.section);
    if (code != null) {
      Address address = address(at);
      if (address.target != symbol.section) {
        throw malformed(at, "a word has two relocations");
      }
      int base = symbol.type == Symbol.SECTION ? 0 : address.start(symbol.offset());
      putWord(at, address.now() - base);
    } else if (debug != null && !debug.splices.isEmpty()) {
      int target = symbol.value + from(at).u32();
      putWord(at, debug.splices.moved(target) - debug.splices.moved(symbol.value));
    }
  }

  private void updateDistances() {
    for (Distance field : distances) {
      int value = splices.moved(field.to) - splices.moved(field.from);
      Encoder bytes = field.leb ? new Encoder().uleb(value, WIDE) : new Encoder().u32(value);
      if (bytes.size() != WIDE || !field.leb && splices.touches(field.at, field.at + 4)) {
        throw malformed(field.at, "an offset points outside its unit");
      }
      section.bytes().put(splices.moved(field.at), bytes.bytes());
    }
  }

  private void moveRelocations() {
    List<Relocation> old = List.copyOf(section.relocations);
    section.relocations.clear();
    for (Relocation relocation : old) {
      int at = relocation.offset();
      if (!splices.touches(at, at + 4)) {
        section.relocations.add(relocation.at(splices.moved(at)));
      }
    }
  }
}
