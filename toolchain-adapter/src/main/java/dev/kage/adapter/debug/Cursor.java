package dev.kage.adapter.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.adapter.elf.MalformedObjectException;
import java.util.Arrays;

/** Reads DWARF's encodings from a stretch of a section. It only moves forward, so loops end. */
final class Cursor {
  private static final int DWARF64 = -1;

  final DebugSection section;
  final int end;
  private final byte[] data;
  private int at;

  Cursor(DebugSection section, int at, int end) {
    this.section = section;
    this.data = section.original;
    this.at = at;
    this.end = end;
    if (at < 0 || at > end) {
      throw malformed("an offset points outside the section");
    }
  }

  int at() {
    return at;
  }

  boolean hasMore() {
    return at < end;
  }

  /** Moves past some bytes, and returns where they start. */
  int skip(int count) {
    if (count < 0 || count > end - at) {
      throw malformed("an entry is cut short");
    }
    at += count;
    return at - count;
  }

  /** Moves past some bytes, and returns a cursor over them. */
  Cursor slice(int count) {
    return new Cursor(section, skip(count), at);
  }

  /** Moves past a unit, and returns a cursor over what follows its length, which is kept true. */
  Cursor unit() {
    int length = u32();
    if (length == DWARF64) {
      throw malformed("it is 64-bit DWARF; compile without -gdwarf64");
    }
    Cursor unit = slice(length);
    section.keepDistance(unit.at - 4, unit.at, unit.end);
    return unit;
  }

  int version() {
    int version = u16();
    if (version < 2 || version > 5) {
      throw malformed("it is DWARF " + version + "; compile with -gdwarf-2 to -gdwarf-5");
    }
    return version;
  }

  int u8() {
    return data[skip(1)] & 0xff;
  }

  int u16() {
    return u8() | u8() << 8;
  }

  int u32() {
    int i = skip(4);
    return data[i] & 0xff
        | (data[i + 1] & 0xff) << 8
        | (data[i + 2] & 0xff) << 16
        | data[i + 3] << 24;
  }

  /** The low 32 bits of an unsigned LEB128 number. */
  int uleb() {
    int value = 0;
    for (int shift = 0; ; shift += 7) {
      int next = u8();
      value |= shift < 32 ? (next & 0x7f) << shift : 0;
      if (next < 0x80) {
        return value;
      }
    }
  }

  int sleb() {
    int start = at;
    int value = uleb();
    int unused = Math.max(0, 32 - 7 * (at - start));
    return value << unused >> unused;
  }

  Address address() {
    return section.address(skip(4));
  }

  /** Moves past a string and its terminator, and returns its length. */
  int skipString() {
    int length = 0;
    while (u8() != 0) {
      length++;
    }
    return length;
  }

  String string() {
    return new String(data, at, skipString(), UTF_8);
  }

  byte[] bytesSince(int start) {
    return Arrays.copyOfRange(data, start, at);
  }

  MalformedObjectException malformed(String cause) {
    return section.malformed(at, cause);
  }
}
