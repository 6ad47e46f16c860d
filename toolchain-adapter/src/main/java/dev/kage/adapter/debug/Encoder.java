package dev.kage.adapter.debug;

import java.io.ByteArrayOutputStream;

/** Writes DWARF's encodings. */
final class Encoder {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  Encoder u8(int value) {
    out.write(value);
    return this;
  }

  Encoder u16(int value) {
    return u8(value).u8(value >> 8);
  }

  Encoder u32(int value) {
    return u16(value).u16(value >> 16);
  }

  Encoder uleb(int value) {
    return uleb(value, 1);
  }

  /** An unsigned LEB128 number, padded to at least this many bytes. */
  Encoder uleb(int value, int width) {
    int rest = value >>> 7;
    return rest == 0 && width <= 1 ? u8(value) : u8(value | 0x80).uleb(rest, width - 1);
  }

  Encoder sleb(int value) {
    return value >= -64 && value < 64 ? u8(value & 0x7f) : u8(value | 0x80).sleb(value >> 7);
  }

  Encoder append(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  int size() {
    return out.size();
  }

  byte[] bytes() {
    return out.toByteArray();
  }
}
