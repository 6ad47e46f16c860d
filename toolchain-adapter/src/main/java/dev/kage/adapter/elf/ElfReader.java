package dev.kage.adapter.elf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/** Reads a relocatable Arm object. Names are kept byte for byte, as ISO 8859-1. */
public final class ElfReader {
  /** Clang's list of symbol indices, which a rewritten symbol table would make wrong. */
  private static final int LLVM_ADDRSIG = 0x6fff4c03;

  private record Header(
      int name,
      int type,
      int flags,
      int offset,
      int size,
      int link,
      int info,
      int align,
      int entry) {}

  private final byte[] file;
  private final ByteBuffer in;
  private final ElfObject object;
  private final Header[] headers;
  private final Section[] sections;

  public static ElfObject read(byte[] file) {
    int length = Elf.IDENTITY.length;
    if (file.length < Elf.HEADER_SIZE || !Arrays.equals(file, 0, length, Elf.IDENTITY, 0, length)) {
      throw new MalformedObjectException("it is not a 32-bit little-endian ELF file");
    }
    try {
      return new ElfReader(file).read();
    } catch (IndexOutOfBoundsException e) {
      throw new MalformedObjectException("it is truncated or damaged");
    }
  }

  private ElfReader(byte[] file) {
    this.file = file;
    in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    if (in.getShort(16) != Elf.RELOCATABLE || in.getShort(18) != Elf.MACHINE_ARM) {
      throw new MalformedObjectException("it is not a relocatable Arm object");
    }
    object = new ElfObject(in.getInt(36));
    headers = new Header[in.getChar(48)];
    if (headers.length == 0) {
      throw new MalformedObjectException("it has no sections, or more than 65,279");
    }
    sections = new Section[headers.length];
    Arrays.setAll(headers, i -> header(in.getInt(32) + i * Elf.SECTION_HEADER_SIZE));
  }

  private ElfObject read() {
    Header names = headers[in.getChar(50)];
    for (int i = 1; i < headers.length; i++) {
      switch (headers[i].type) {
        case Elf.SYMTAB, Elf.STRTAB, Elf.REL, LLVM_ADDRSIG -> {}
        case Elf.RELA -> throw new MalformedObjectException("it has RELA relocations");
        default -> sections[i] = object.add(section(headers[i], names));
      }
    }
    for (Header header : headers) {
      if (header.type == Elf.SYMTAB) {
        readSymbols(header);
      }
    }
    for (int i = 1; i < headers.length; i++) {
      if (headers[i].type == Elf.REL) {
        readRelocations(headers[i]);
      } else if (headers[i].type == Section.GROUP) {
        readGroup(headers[i], sections[i]);
      } else if (sections[i] != null) {
        sections[i].link = sections[headers[i].link];
      }
    }
    return object;
  }

  private Header header(int at) {
    int[] w = new int[10];
    Arrays.setAll(w, i -> in.getInt(at + 4 * i));
    if (w[1] != Section.NOBITS) {
      Objects.checkFromIndexSize(w[4], w[5], file.length);
    }
    return new Header(w[0], w[1], w[2], w[4], w[5], w[6], w[7], w[8], w[9]);
  }

  private Section section(Header h, Header names) {
    boolean empty = h.type == Section.NOBITS;
    byte[] data = empty ? new byte[0] : Arrays.copyOfRange(file, h.offset, h.offset + h.size);
    var section = new Section(string(names, h.name), h.type, h.flags, h.align, data);
    if (section.has(Compression.FLAG)) {
      section = Compression.unpack(section);
    }
    section.reserved = empty ? h.size : 0;
    section.entrySize = h.entry;
    return section;
  }

  private void readSymbols(Header table) {
    for (int i = 1; i < table.size / Elf.SYMBOL_SIZE; i++) {
      int at = table.offset + i * Elf.SYMBOL_SIZE;
      int info = file[at + 12] & 0xff;
      int index = in.getChar(at + 14);
      boolean reserved = index >= Elf.FIRST_RESERVED_INDEX;
      String name = string(headers[table.link], in.getInt(at));
      Section section = reserved ? null : sections[index];
      Symbol symbol =
          object.add(new Symbol(name, info >> 4, info & 15, section, in.getInt(at + 4)));
      symbol.size = in.getInt(at + 8);
      symbol.visibility = file[at + 13];
      symbol.reservedIndex = reserved ? index : Symbol.UNDEFINED;
    }
  }

  private void readRelocations(Header table) {
    Section target = sections[table.info];
    if (target == null) {
      throw new MalformedObjectException("a relocation table applies to no section");
    }
    for (int i = 0; i < table.size / Elf.RELOCATION_SIZE; i++) {
      int at = table.offset + i * Elf.RELOCATION_SIZE;
      int info = in.getInt(at + 4);
      var relocation = new Relocation(in.getInt(at), info & 0xff, object.symbols.get(info >>> 8));
      Objects.checkFromIndexSize(relocation.offset(), relocation.size(), target.data.length);
      target.relocations.add(relocation);
    }
  }

  private void readGroup(Header header, Section group) {
    group.signature = object.symbols.get(header.info);
    for (int at = 4; at < header.size; at += 4) {
      Section member = sections[in.getInt(header.offset + at)];
      if (member != null) {
        group.members.add(member);
      }
    }
    group.data = Arrays.copyOf(group.data, 4);
  }

  private String string(Header table, int offset) {
    int start = table.offset + Objects.checkIndex(offset, table.size);
    int end = start;
    while (file[end] != 0) {
      end++;
    }
    return new String(file, start, end - start, ISO_8859_1);
  }
}
