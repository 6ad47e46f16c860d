package dev.kage.workflow.create;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kage.generator.Refusal;
import dev.kage.workflow.tools.Toolbox;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes an ordinary CubeIDE project, with nothing of Kage in it. */
public final class NewProject {
  public static final String BOARD = "b-l475e-iot01a";

  /** How the part number of the board's chip starts. */
  public static final String CHIP = "STM32L475";

  /** The pinned versions of FreeRTOS, the default first. */
  public static final List<String> KERNELS = List.of("11.2.0", "10.1.1");

  /** The name goes into XML, properties and the IDE's makefiles, where these need no quoting. */
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N} ._+-]*");

  private static final List<String> FILES =
      List.of(
          "STM32L475VGTX_FLASH.ld",
          "Core/Inc/FreeRTOSConfig.h",
          "Core/Inc/main.h",
          "Core/Inc/stm32l475xx.h",
          "Core/Inc/stm32l4xx_hal_conf.h",
          "Core/Src/app.c",
          "Core/Src/freertos.c",
          "Core/Src/main.c",
          "Core/Src/syscalls.c",
          "Core/Src/system_stm32l4xx.c",
          "Core/Startup/startup_stm32l475vgtx.s");

  private NewProject() {}

  /** Returns where the drivers and the kernel came from. */
  public static String create(Toolbox toolbox, Path folder, Optional<String> kernel)
      throws IOException {
    Path project = folder.toAbsolutePath().normalize();
    if (Files.exists(project) && !isEmptyFolder(project)) {
      throw new Refusal(folder + " already exists.", "Name a new or empty folder.");
    }
    String name = project.getFileName().toString();
    if (!NAME.matcher(name).matches()) {
      throw new Refusal(
          "'" + name + "' can't be a project's name.",
          "Start with a letter or digit, and use only those, spaces and . _ + -");
    }
    Firmware firmware = Firmware.find(toolbox, kernel);
    Files.createDirectories(project.getParent());
    Path scratch = Files.createTempDirectory(project.getParent(), ".kage-new");
    try {
      Path draft = Files.createDirectory(scratch.resolve("project"));
      writeOwnFiles(draft, name);
      firmware.copyTo(draft);
      moveInto(project, draft);
    } finally {
      deleteTree(scratch);
    }
    return firmware.origin();
  }

  private static void writeOwnFiles(Path project, String name) throws IOException {
    for (String file : FILES) {
      Files.createDirectories(project.resolve(file).getParent());
      Files.writeString(project.resolve(file), template(file));
    }
    String configurations =
        configuration("Debug", "debug", "o0", "DEBUG", 1)
            + configuration("Release", "release", "os", "RELEASE", 2);
    Files.writeString(
        project.resolve(".cproject"),
        template("cproject.xml")
            .replace("@CONFIGURATIONS@", configurations)
            .replace("@NAME@", name));
    Files.writeString(project.resolve(".project"), template("project.xml").replace("@NAME@", name));
    String asciiName =
        name.chars()
            .mapToObj(c -> c < 0x80 ? Character.toString(c) : "\\u%04X".formatted(c))
            .collect(joining());
    Files.writeString(
        project.resolve(name + ".ioc"), template("project.ioc").replace("@NAME@", asciiName));
  }

  private static String configuration(
      String name, String kind, String level, String symbol, int serial) throws IOException {
    return template("configuration.xml")
        .replace("@ST@", "com.st.stm32cube.ide.mcu.gnu.managedbuild")
        .replace("@CONFIGURATION@", name)
        .replace("@KIND@", kind)
        .replace("@LEVEL@", level)
        .replace("@SYMBOL@", symbol)
        .replace("@SERIAL@", Integer.toString(serial));
  }

  private static String template(String name) throws IOException {
    try (InputStream in = NewProject.class.getResourceAsStream(BOARD + "/" + name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** An existing folder is filled, not replaced, since it may be a shell's working directory. */
  private static void moveInto(Path project, Path draft) throws IOException {
    if (!Files.exists(project)) {
      Files.move(draft, project);
      return;
    }
    try (Stream<Path> entries = Files.list(draft)) {
      for (Path entry : entries.toList()) {
        Files.move(entry, project.resolve(entry.getFileName()));
      }
    }
  }

  private static boolean isEmptyFolder(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries.findAny().isEmpty();
    }
  }

  private static void deleteTree(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
