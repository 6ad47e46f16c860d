package dev.kage.adapter.elf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Static libraries, in the format of GNU ar. */
public final class Archive {
  private static final String MAGIC = "!<arch>\n";
  private static final int HEADER_SIZE = 60;

  public record Member(String name, byte[] file, int offset, int size) {
    public Member(String name, byte[] contents) {
      this(name, contents, 0, contents.length);
    }

    public byte[] contents() {
      return Arrays.copyOfRange(file, offset, offset + size);
    }
  }

  private Archive() {}

  public static List<Member> read(byte[] file) {
    if (!new String(file, 0, Math.min(file.length, MAGIC.length()), ISO_8859_1).equals(MAGIC)) {
      throw new MalformedObjectException("it is not an archive that holds its own members");
    }
    try {
      return members(file);
    } catch (IndexOutOfBoundsException | NumberFormatException e) {
      throw new MalformedObjectException("it is truncated or damaged");
    }
  }

  private static List<Member> members(byte[] file) {
    List<Member> members = new ArrayList<>();
    int longNames = 0;
    int at = MAGIC.length();
    while (at < file.length) {
      String name = new String(file, at, 16, UTF_8).stripTrailing();
      int size = Integer.parseInt(new String(file, at + 48, 10, ISO_8859_1).strip());
      int start = Objects.checkFromIndexSize(at + HEADER_SIZE, size, file.length);
      if (name.equals("//")) {
        longNames = start;
      } else if (!name.startsWith("/")) {
        members.add(new Member(withoutSlash(name), file, start, size));
      } else if (!name.equals("/") && !name.equals("/SYM64/")) {
        String longName = line(file, longNames + Integer.parseInt(name.substring(1)));
        members.add(new Member(withoutSlash(longName), file, start, size));
      }
      at = start + size + size % 2;
    }
    return members;
  }

  private static String line(byte[] file, int start) {
    int end = start;
    while (file[end] != '\n') {
      end++;
    }
    return new String(file, start, end - start, UTF_8);
  }

  private static String withoutSlash(String name) {
    return name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
  }

  /** Writes no symbol index, so the archive has to be linked whole. */
  public static byte[] write(List<Member> members) {
    var names = new ByteArrayOutputStream();
    var body = new ByteArrayOutputStream();
    for (Member member : members) {
      append(body, "/" + names.size(), member.contents());
      names.writeBytes((member.name + "/\n").getBytes(UTF_8));
    }
    var out = new ByteArrayOutputStream();
    out.writeBytes(MAGIC.getBytes(ISO_8859_1));
    append(out, "//", names.toByteArray());
    out.writeBytes(body.toByteArray());
    return out.toByteArray();
  }

  private static void append(ByteArrayOutputStream out, String name, byte[] contents) {
    String date = padded("0", 12) + padded("0", 6) + padded("0", 6) + padded("644", 8);
    String header = padded(name, 16) + date + padded(Integer.toString(contents.length), 10) + "`\n";
    out.writeBytes(header.getBytes(ISO_8859_1));
    out.writeBytes(contents);
    if (contents.length % 2 != 0) {
      out.write('\n');
    }
  }

  private static String padded(String text, int width) {
    return text + " ".repeat(width - text.length());
  }
}
