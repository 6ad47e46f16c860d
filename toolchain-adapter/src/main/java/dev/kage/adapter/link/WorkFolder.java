package dev.kage.adapter.link;

import dev.kage.adapter.elf.Archive;
import dev.kage.adapter.elf.ElfWriter;
import dev.kage.adapter.program.Input;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Holds the rewritten objects while one image is linked. The originals are never touched. */
record WorkFolder(Path path) implements AutoCloseable {
  static WorkFolder beside(Path image) throws IOException {
    var folder = new WorkFolder(image.resolveSibling(image.getFileName() + ".kage"));
    folder.close(); // a link that was killed leaves one behind
    Files.createDirectories(folder.path);
    return folder;
  }

  Path file(String name) {
    return path.resolve(name);
  }

  /** Where the linker's messages go. */
  Path log() {
    return file("log");
  }

  /** The linker's messages, which speak of the user's own objects. */
  String messages() throws IOException {
    return new String(Files.readAllBytes(log()), LinkCommand.NATIVE)
        .replace(path + File.separator, "");
  }

  /**
   * Returns the arguments that link the inputs in their order. Objects and libraries keep their
   * names, since linker scripts place sections by them.
   */
  List<String> write(List<Input> inputs) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("--whole-archive"));
    List<Archive.Member> members = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      Input input = inputs.get(i);
      byte[] bytes = ElfWriter.write(input.object());
      if (input.member() != null) {
        members.add(new Archive.Member(input.member(), bytes));
        if (i + 1 < inputs.size() && inputs.get(i + 1).file().equals(input.file())) {
          continue;
        }
        bytes = Archive.write(members);
        members.clear();
      }
      Path copy = path.resolve(inside(Path.of(input.file())));
      copy = Files.exists(copy) ? file(i + "").resolve(path.relativize(copy)) : copy;
      Files.createDirectories(copy.getParent());
      arguments.add(Files.write(copy, bytes).toString());
    }
    arguments.add("--no-whole-archive");
    return arguments;
  }

  /** A toolchain's own paths are cut short, to stay within what Windows allows. */
  private static Path inside(Path original) {
    Path path = original.normalize();
    return path.isAbsolute() || path.startsWith("..") ? path.getFileName() : path;
  }

  @Override
  public void close() throws IOException {
    if (Files.exists(path)) {
      try (Stream<Path> files = Files.walk(path)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
