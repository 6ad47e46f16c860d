package dev.kage.adapter.debug;

/** The encodings of attribute values (DWARF 5, section 7.5.6). */
final class Form {
  static final int ADDR = 0x01;
  static final int BLOCK2 = 0x03;
  static final int BLOCK4 = 0x04;
  static final int DATA2 = 0x05;
  static final int DATA4 = 0x06;
  static final int DATA8 = 0x07;
  static final int STRING = 0x08;
  static final int BLOCK = 0x09;
  static final int BLOCK1 = 0x0a;
  static final int DATA1 = 0x0b;
  static final int FLAG = 0x0c;
  static final int SDATA = 0x0d;
  static final int STRP = 0x0e;
  static final int UDATA = 0x0f;
  static final int REF_ADDR = 0x10;
  static final int REF1 = 0x11;
  static final int REF2 = 0x12;
  static final int REF4 = 0x13;
  static final int REF8 = 0x14;
  static final int REF_UDATA = 0x15;
  static final int SEC_OFFSET = 0x17;
  static final int EXPRLOC = 0x18;
  static final int FLAG_PRESENT = 0x19;
  static final int STRX = 0x1a;
  static final int ADDRX = 0x1b;
  static final int DATA16 = 0x1e;
  static final int LINE_STRP = 0x1f;
  static final int REF_SIG8 = 0x20;
  static final int IMPLICIT_CONST = 0x21;
  static final int LOCLISTX = 0x22;
  static final int RNGLISTX = 0x23;
  static final int STRX1 = 0x25;
  static final int STRX2 = 0x26;
  static final int STRX3 = 0x27;
  static final int STRX4 = 0x28;
  static final int ADDRX1 = 0x29;
  static final int ADDRX2 = 0x2a;
  static final int ADDRX3 = 0x2b;
  static final int ADDRX4 = 0x2c;

  private Form() {}

  /** Moves past a value. The result means something only if the value is an unsigned number. */
  static int read(Cursor in, int form) {
    return switch (form) {
      case FLAG_PRESENT, IMPLICIT_CONST -> 0;
      case DATA1, FLAG, REF1, STRX1, ADDRX1 -> in.u8();
      case DATA2, REF2, STRX2, ADDRX2 -> in.u16();
      case STRX3, ADDRX3 -> in.u16() | in.u8() << 16;
      case ADDR, DATA4, STRP, REF_ADDR, REF4, SEC_OFFSET, LINE_STRP, STRX4, ADDRX4 -> in.u32();
      case SDATA, UDATA, REF_UDATA, STRX, ADDRX, LOCLISTX, RNGLISTX -> in.uleb();
      case DATA8, REF8, REF_SIG8 -> in.skip(8);
      case DATA16 -> in.skip(16);
      case BLOCK1 -> in.skip(in.u8());
      case BLOCK2 -> in.skip(in.u16());
      case BLOCK4 -> in.skip(in.u32());
      case BLOCK, EXPRLOC -> in.skip(in.uleb());
      case STRING -> in.skipString();
      default -> throw in.malformed("form 0x" + Integer.toHexString(form) + " is unknown");
    };
  }

  static boolean isAddress(int form) {
    return form == ADDR || form == ADDRX || form >= ADDRX1 && form <= ADDRX4;
  }

  /** Moves past a string, which is either in place or in a string section. */
  static String string(Cursor in, int form) {
    Cursor text = form == STRING ? in : in.section.follow(in.skip(4));
    if (text == null) {
      throw in.malformed("a name is missing");
    }
    return text.string();
  }
}
