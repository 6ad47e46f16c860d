package dev.kage.adapter.elf;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.InflaterInputStream;

/** Unpacks the debug sections that {@code -gz} compresses. Relocations count unpacked bytes. */
final class Compression {
  static final int FLAG = 0x800;

  private static final int ZLIB = 1;
  private static final int HEADER_SIZE = 12;
  private static final int MAX_SIZE = 64 << 20;

  private Compression() {}

  static Section unpack(Section packed) {
    int size = packed.bytes().getInt(4);
    int alignment = packed.bytes().getInt(8);
    if (packed.bytes().getInt(0) != ZLIB) {
      throw refusal(packed, "is not compressed with zlib; compile with -gz=zlib or without -gz");
    }
    if (size < 0 || size > MAX_SIZE) {
      throw refusal(packed, "unpacks to more than 64 MB");
    }
    var body = new ByteArrayInputStream(packed.data, HEADER_SIZE, packed.data.length);
    try (var in = new InflaterInputStream(body)) {
      byte[] data = in.readNBytes(size);
      return new Section(packed.name, packed.type, packed.flags & ~FLAG, alignment, data);
    } catch (IOException e) {
      throw refusal(packed, "is damaged");
    }
  }

  private static MalformedObjectException refusal(Section section, String cause) {
    return new MalformedObjectException("its section " + section.name + " " + cause);
  }
}
