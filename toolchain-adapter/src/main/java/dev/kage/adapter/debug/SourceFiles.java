package dev.kage.adapter.debug;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The files that a line table names. Paths stay text, since they are those of the machine that
 * compiled the object and need not be valid on this one.
 */
final class SourceFiles {
  private static final int PATH = 1;
  private static final int DIRECTORY_INDEX = 2;

  private record Name(String path, int directory) {}

  private final Cursor in;
  private final List<Name> directories = new ArrayList<>();
  private final List<Name> files = new ArrayList<>();

  SourceFiles(LineProgram program, DebugSections sections) {
    in = program.names;
    if (program.version >= 5) {
      readDescribed(directories);
      readDescribed(files);
    } else {
      directories.add(new Name(workingDirectory(program, sections), 0));
      files.add(new Name("", 0));
      readPlain();
    }
  }

  /** The file's path, with forward slashes. It is absolute if the compiler's directory is. */
  String path(int index) {
    Name file = entry(files, index);
    String directory = file.directory == 0 ? "" : entry(directories, file.directory).path;
    return normalized(resolve(entry(directories, 0).path, resolve(directory, file.path)));
  }

  /** Before DWARF 5, only the unit that uses a line table says what its paths are relative to. */
  private static String workingDirectory(LineProgram program, DebugSections sections) {
    for (Cursor header : sections.units(".debug_info")) {
      var unit = new Unit(header);
      Cursor table = unit.lineTable();
      if (table != null && table.section == program.in.section && table.at() == program.start) {
        return unit.directory();
      }
    }
    return "";
  }

  private void readPlain() {
    for (String path = in.string(); !path.isEmpty(); path = in.string()) {
      directories.add(new Name(path, 0));
    }
    for (String path = in.string(); !path.isEmpty(); path = in.string()) {
      files.add(new Name(path, in.uleb()));
      in.uleb(); // The file's time and size.
      in.uleb();
    }
  }

  private void readDescribed(List<Name> table) {
    int[] contents = new int[in.u8()];
    int[] forms = new int[contents.length];
    for (int i = 0; i < contents.length; i++) {
      contents[i] = in.uleb();
      forms[i] = in.uleb();
    }
    for (int count = in.uleb(); count > 0; count--) {
      String path = null;
      int directory = 0;
      for (int i = 0; i < contents.length; i++) {
        switch (contents[i]) {
          case PATH -> path = Form.string(in, forms[i]);
          case DIRECTORY_INDEX -> directory = Form.read(in, forms[i]);
          default -> Form.read(in, forms[i]);
        }
      }
      if (path == null) {
        throw in.malformed("a file has no name");
      }
      table.add(new Name(path, directory));
    }
  }

  private Name entry(List<Name> table, int index) {
    if (index < 0 || index >= table.size()) {
      throw in.malformed("a line is in a file that the table does not list");
    }
    return table.get(index);
  }

  private static String resolve(String directory, String path) {
    boolean absolute = path.startsWith("/") || path.startsWith("\\") || path.startsWith(":", 1);
    return absolute || directory.isEmpty() ? path : directory + "/" + path;
  }

  private static String normalized(String path) {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : path.replace('\\', '/').split("/")) {
      String last = parts.isEmpty() ? "" : parts.getLast();
      if (part.equals("..") && !last.isEmpty() && !last.equals("..")) {
        parts.removeLast();
      } else if (!part.equals(".") && (!part.isEmpty() || last.isEmpty())) {
        parts.add(part);
      }
    }
    return String.join("/", parts);
  }
}
