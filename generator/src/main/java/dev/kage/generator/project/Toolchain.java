package dev.kage.generator.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of project that CubeMX generates and Kage can hook into. */
public enum Toolchain {
  CMAKE("CMake", "cmake/stm32cubemx/CMakeLists.txt"),
  CUBE_IDE("STM32CubeIDE", ".cproject"),
  MAKEFILE("Makefile", "Makefile");

  private final String nameInIoc;
  private final String buildFile;

  Toolchain(String nameInIoc, String buildFile) {
    this.nameInIoc = nameInIoc;
    this.buildFile = buildFile;
  }

  public Path buildFile(Path folder) {
    return folder.resolve(buildFile);
  }

  /** The kind of project in a folder. Where there are several, the .ioc decides. */
  static Optional<Toolchain> in(Path folder, Ioc ioc) {
    String chosen = ioc.get("ProjectManager.TargetToolchain");
    return Stream.of(values())
        .sorted(Comparator.comparing((Toolchain kind) -> !kind.nameInIoc.equals(chosen)))
        .filter(toolchain -> Files.isRegularFile(toolchain.buildFile(folder)))
        .findFirst();
  }
}
