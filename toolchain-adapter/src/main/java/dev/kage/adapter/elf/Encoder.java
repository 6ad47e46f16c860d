package dev.kage.adapter.elf;

import java.io.ByteArrayOutputStream;

/** Writes the number encodings of DWARF and of exception tables. */
public final class Encoder {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  public Encoder u8(int value) {
    out.write(value);
    return this;
  }

  public Encoder u16(int value) {
    return u8(value).u8(value >> 8);
  }

  public Encoder u32(int value) {
    return u16(value).u16(value >> 16);
  }

  public Encoder uleb(int value) {
    return uleb(value, 1);
  }

  /** An unsigned LEB128 number, padded to at least this many bytes. */
  public Encoder uleb(int value, int width) {
    int rest = value >>> 7;
    return rest == 0 && width <= 1 ? u8(value) : u8(value | 0x80).uleb(rest, width - 1);
  }

  public Encoder sleb(int value) {
    return value >= -64 && value < 64 ? u8(value & 0x7f) : u8(value | 0x80).sleb(value >> 7);
  }

  public Encoder append(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  public int size() {
    return out.size();
  }

  public byte[] bytes() {
    return out.toByteArray();
  }
}
