package dev.kage.generator.project;

import dev.kage.generator.Refusal;
import dev.kage.generator.device.Device;
import dev.kage.generator.device.Devices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * One program of a CubeMX project.
 *
 * @param folder where its build files are, and where {@code Kage/} goes: the .ioc file's folder, or
 *     one below it such as {@code STM32CubeIDE} or {@code CM7}
 * @param core see {@link Ioc}
 */
public record Project(Path folder, Ioc ioc, String core, Toolchain toolchain) {
  /** How far below the .ioc file CubeMX puts a project, as in {@code STM32CubeIDE/CM7}. */
  private static final int DEPTH = 2;

  /** Finds the project from its own folder or from that of its .ioc file. */
  public static Project find(Path given) throws IOException {
    if (!Files.isDirectory(given)) {
      throw new Refusal(given + " is not a folder.", "Name the folder of a CubeMX project.");
    }
    Path start = given.toRealPath();
    Ioc ioc = Ioc.read(iocAtOrAbove(start));
    List<Project> found = below(start, ioc, start.equals(ioc.path().getParent()) ? DEPTH : 1);
    List<Project> withKernel = found.stream().filter(p -> ioc.hasFreeRtos(p.core)).toList();
    if (found.size() == 1 || withKernel.size() == 1) {
      return (found.size() == 1 ? found : withKernel).get(0);
    }
    // An unsupported chip or a missing kernel is the more useful thing to hear.
    if (ioc.cores().isEmpty()) {
      Devices.find(ioc.part(), "");
    }
    if (found.isEmpty()) {
      throw new Refusal(
          start + " holds no STM32CubeIDE, Makefile or CMake project.",
          "In CubeMX, choose one of these toolchains and generate the code.");
    }
    if (withKernel.isEmpty()) {
      throw FreeRtos.missing(ioc);
    }
    throw new Refusal(
        start + " holds several projects that use FreeRTOS.",
        withKernel.stream()
            .map(project -> project.folder.toString())
            .collect(Collectors.joining(", ", "Name one of them: ", ".")));
  }

  /** The chip, unless Kage refuses it. */
  public Device device() throws IOException {
    return Files.exists(ownDevice())
        ? Devices.parse(ownDevice().toString(), ProjectFiles.text(ownDevice()))
        : Devices.find(ioc.part(), core);
  }

  /** Describes a machine that is no STM32, such as an emulator's board. */
  public Path ownDevice() {
    return folder.resolve("Kage/device.json");
  }

  public String relative(Path path) {
    return ProjectFiles.relative(folder, path);
  }

  private static Path iocAtOrAbove(Path start) throws IOException {
    Path folder = start;
    for (int up = 0; up <= DEPTH && folder != null; up++, folder = folder.getParent()) {
      List<Path> files =
          ProjectFiles.list(folder).stream()
              .filter(file -> ProjectFiles.name(file).matches("(?i)[^.].*\\.ioc"))
              .toList();
      if (files.size() == 1) {
        return files.get(0);
      }
      if (files.size() > 1) {
        return namedAfterProject(files, start);
      }
    }
    throw new Refusal(start + " has no .ioc file.", "Name the folder of a CubeMX project.");
  }

  private static Path namedAfterProject(List<Path> files, Path start) throws IOException {
    boolean eclipse = Files.exists(start.resolve(".project"));
    String name = (eclipse ? EclipseProject.read(start).name() : ProjectFiles.name(start)) + ".ioc";
    return files.stream()
        .filter(file -> ProjectFiles.name(file).equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    files.get(0).getParent() + " has several .ioc files, and none is " + name + ".",
                    "Move those that the project does not use to another folder."));
  }

  private static List<Project> below(Path folder, Ioc ioc, int depth) throws IOException {
    String name = ProjectFiles.name(folder).toUpperCase(Locale.ROOT);
    String core = ioc.cores().stream().filter(name::endsWith).findFirst().orElse("");
    List<Project> found = new ArrayList<>();
    if (ioc.cores().size() < 2 || !core.isEmpty()) {
      Toolchain.in(folder, ioc).ifPresent(kind -> found.add(new Project(folder, ioc, core, kind)));
    }
    if (found.isEmpty() && depth > 0) {
      for (Path child : ProjectFiles.list(folder)) {
        if (Files.isDirectory(child) && !ProjectFiles.name(child).startsWith(".")) {
          found.addAll(below(child, ioc, depth - 1));
        }
      }
      // Libraries, TouchGFX among them, bring Makefiles of their own.
      if (found.stream().anyMatch(project -> project.toolchain == Toolchain.CUBE_IDE)) {
        found.removeIf(project -> project.toolchain != Toolchain.CUBE_IDE);
      }
    }
    return found;
  }
}
