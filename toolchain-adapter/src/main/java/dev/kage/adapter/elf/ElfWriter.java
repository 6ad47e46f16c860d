package dev.kage.adapter.elf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Writes an object, with each section's relocation table directly after it. */
public final class ElfWriter {
  private record Entry(Section section, byte[] data, int link, int info) {}

  private final ElfObject object;
  private final Map<Section, Integer> sectionIndex = new IdentityHashMap<>();
  private final Map<Symbol, Integer> symbolIndex = new IdentityHashMap<>();
  private final List<Symbol> symbols = new ArrayList<>();
  private final StringBuilder strings = new StringBuilder("\0");
  private final int locals;
  private final int symbolTable;

  public static byte[] write(ElfObject object) {
    var writer = new ElfWriter(object);
    return writer.file(writer.entries());
  }

  private ElfWriter(ElfObject object) {
    this.object = object;
    int next = 1;
    for (Section section : object.sections) {
      sectionIndex.put(section, next);
      next += section.relocations.isEmpty() ? 1 : 2;
    }
    symbolTable = next;
    number(true);
    locals = symbols.size();
    number(false);
  }

  /** The format wants local symbols before the others. */
  private void number(boolean local) {
    for (Symbol symbol : object.symbols) {
      if ((symbol.binding == Symbol.LOCAL) == local) {
        symbolIndex.put(symbol, symbols.size());
        symbols.add(symbol);
      }
    }
  }

  private List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    for (Section section : object.sections) {
      entries.add(
          section.type == Section.GROUP
              ? new Entry(section, group(section), symbolTable, symbolIndex.get(section.signature))
              : new Entry(section, section.data, sectionIndex.getOrDefault(section.link, 0), 0));
      if (!section.relocations.isEmpty()) {
        int flags = Elf.FLAG_INFO_LINK | section.flags & Elf.FLAG_GROUP;
        Section table = table(".rel" + section.name, Elf.REL, flags, Elf.RELOCATION_SIZE);
        entries.add(new Entry(table, relocations(section), symbolTable, sectionIndex.get(section)));
      }
    }
    Section table = table(".symtab", Elf.SYMTAB, 0, Elf.SYMBOL_SIZE);
    entries.add(new Entry(table, symbols(), symbolTable + 1, locals));
    return entries;
  }

  private static Section table(String name, int type, int flags, int entrySize) {
    var table = new Section(name, type, flags, 4, new byte[0]);
    table.entrySize = entrySize;
    return table;
  }

  private byte[] group(Section group) {
    ByteBuffer out = buffer(4 + 8 * group.members.size()).put(group.data);
    for (Section member : group.members) {
      out.putInt(sectionIndex.get(member));
      if (!member.relocations.isEmpty()) {
        out.putInt(sectionIndex.get(member) + 1);
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  private byte[] relocations(Section section) {
    ByteBuffer out = buffer(section.relocations.size() * Elf.RELOCATION_SIZE);
    for (Relocation r : section.relocations) {
      out.putInt(r.offset()).putInt(symbolIndex.get(r.symbol()) << 8 | r.type());
    }
    return out.array();
  }

  private byte[] symbols() {
    ByteBuffer out = buffer(symbols.size() * Elf.SYMBOL_SIZE);
    for (Symbol s : symbols) {
      out.putInt(intern(s.name)).putInt(s.value).putInt(s.size);
      out.put((byte) (s.binding << 4 | s.type)).put((byte) s.visibility);
      out.putChar((char) (s.section == null ? s.reservedIndex : sectionIndex.get(s.section)));
    }
    return out.array();
  }

  private byte[] file(List<Entry> entries) {
    // One string table serves symbols and sections, so it comes last.
    Section stringTable = table(".strtab", Elf.STRTAB, 0, 0);
    int[] names = new int[entries.size() + 1];
    for (int i = 0; i < names.length; i++) {
      names[i] = intern(i < entries.size() ? entries.get(i).section.name : stringTable.name);
    }
    entries.add(new Entry(stringTable, strings.toString().getBytes(ISO_8859_1), 0, 0));

    int count = entries.size() + 1;
    if (count >= Elf.FIRST_RESERVED_INDEX) {
      throw new MalformedObjectException("it has more than 65,279 sections");
    }
    int offset = Elf.HEADER_SIZE + count * Elf.SECTION_HEADER_SIZE;
    int total = offset;
    for (Entry entry : entries) {
      total += padded(entry.data.length);
    }
    ByteBuffer out = buffer(total).put(Elf.IDENTITY).position(16);
    out.putChar((char) Elf.RELOCATABLE).putChar((char) Elf.MACHINE_ARM).putInt(1);
    out.putInt(0).putInt(0).putInt(Elf.HEADER_SIZE).putInt(object.flags);
    out.putChar((char) Elf.HEADER_SIZE).putInt(0).putChar((char) Elf.SECTION_HEADER_SIZE);
    out.putChar((char) count).putChar((char) (count - 1));
    out.position(Elf.HEADER_SIZE + Elf.SECTION_HEADER_SIZE);
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      Section s = entry.section;
      out.putInt(names[i]).putInt(s.type).putInt(s.flags).putInt(0).putInt(offset);
      out.putInt(s.type == Section.NOBITS ? s.reserved : entry.data.length);
      out.putInt(entry.link).putInt(entry.info).putInt(s.alignment).putInt(s.entrySize);
      out.put(offset, entry.data);
      offset += padded(entry.data.length);
    }
    return out.array();
  }

  private int intern(String name) {
    if (name.isEmpty()) {
      return 0;
    }
    int offset = strings.length();
    strings.append(name).append('\0');
    return offset;
  }

  private static int padded(int size) {
    return size + 3 & ~3;
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}
