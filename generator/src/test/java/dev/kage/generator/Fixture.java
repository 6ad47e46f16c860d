package dev.kage.generator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.generator.change.Changes;
import dev.kage.generator.project.Build;
import dev.kage.generator.project.Compiler;
import dev.kage.generator.project.Options;
import dev.kage.generator.project.ProjectFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A small CubeIDE project on an STM32L475. In its texts, "ST." stands for CubeIDE's prefix. */
public record Fixture(Path folder, Generator generator) {
  public static final String KERNEL = "Middlewares/Third_Party/FreeRTOS/Source/";
  public static final String TICK = "Kage.Kage-FreeRTOS.0.1.0.";
  public static final String TICKED = TICK + "SecurityJjKageOoFreeRTOS_Checked=true\n";

  public static Fixture in(Path scratch) throws IOException {
    Path tools = Files.createDirectories(scratch.resolve("tools"));
    Files.writeString(tools.resolve("kage-link"), "#!/bin/sh\n");
    Files.writeString(tools.resolve("LICENSE"), "terms\n");
    Path folder = Files.createDirectories(scratch.resolve("demo")).toRealPath();
    Fixture project = new Fixture(folder, new Generator(tools, Compiler.GCC));
    project.write(
        "demo.ioc",
        """
        #MicroXplorer Configuration settings - do not modify
        FREERTOS.Tasks01=blink,24,128,Blink,Default,NULL,Dynamic,NULL,NULL
        Mcu.IP0=FREERTOS
        Mcu.IPNb=1
        Mcu.UserName=STM32L475VGTx
        ProjectManager.TargetToolchain=STM32CubeIDE
        ProjectManager.UAScriptAfterPath=
        """);
    project.write(
        ".project",
        "<projectDescription><name>demo</name><natures></natures></projectDescription>\n");
    project.write(
        ".cproject",
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<?fileVersion 4.0.0?><cproject>\n"
            + "\t<storageModule moduleId=\"org.eclipse.cdt.core.settings\">\n"
            + configuration("Debug", "debug", "10", "o0")
            + configuration("Release", "release", "20", "os")
            + "\t</storageModule>\n</cproject>\n");
    project.write("flash.ld", resource("flash.ld"));
    project.write("Core/Inc/FreeRTOSConfig.h", "#define configTOTAL_HEAP_SIZE ((size_t)15360)\n");
    project.write("Core/Src/main.c", "int main(void) { osThreadNew(Blink, 0, 0); }\n");
    project.write(KERNEL + "include/task.h", "#define tskKERNEL_VERSION_MAJOR 10\n");
    for (String name :
        List.of("tasks.c", "list.c", "portable/GCC/ARM_CM4F/port.c", "portable/MemMang/heap_4.c")) {
      project.write(KERNEL + name, "");
    }
    return project;
  }

  public static String configuration(String name, String kind, String number, String level)
      throws IOException {
    return resource("configuration.xml")
        .replace("@NAME@", name)
        .replace("@KIND@.1", kind + "." + number)
        .replace("@KIND@", kind)
        .replace("@N@", number)
        .replace("@LEVEL@", level);
  }

  /** The markup of an option that is a list. */
  public static String list(String kind, String... values) {
    StringBuilder text =
        new StringBuilder("<option id='ST.%s.7' superClass='ST.%1$s'>".formatted(kind));
    Stream.of(values).forEach(v -> text.append("<listOptionValue value=\"" + v + "\"/>"));
    return text + "</option>";
  }

  public void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), expand(text));
  }

  public String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  public void append(String name, String text) throws IOException {
    write(name, read(name) + text);
  }

  /** Replaces every occurrence, of which there must be one at least. */
  public void edit(String name, String old, String replacement) throws IOException {
    assertTrue(read(name).contains(expand(old)), old);
    write(name, read(name).replace(expand(old), replacement));
  }

  public Changes enable() throws IOException {
    return applied(generator.enable(folder, Optional.empty()));
  }

  public Changes sync() throws IOException {
    return applied(generator.sync(folder));
  }

  public Changes disable() throws IOException {
    return applied(Generator.disable(folder));
  }

  public Build.Managed build(String configuration) throws IOException {
    return (Build.Managed) Generator.build(folder, configuration);
  }

  /** Each source's flags, by its object. */
  public Map<String, List<String>> flags(String configuration) throws IOException {
    Map<String, List<String>> flags = new TreeMap<>();
    build(configuration).compilations().forEach(c -> flags.put(c.object(), c.flags()));
    return flags;
  }

  /** Every file's bytes, and every folder. */
  public Map<String, String> snapshot() throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.toList()) {
        String content = Files.isDirectory(path) ? "folder" : Files.readString(path, ISO_8859_1);
        files.put(ProjectFiles.relative(folder, path), content);
      }
    }
    return files;
  }

  /** Checks that enabling twice is enabling once, and that disabling restores every byte. */
  public void assertRoundTrip() throws IOException {
    Map<String, String> before = snapshot();
    enable();
    assertEquals(List.of(), enable().files());
    assertEquals(Optional.empty(), Generator.stale(enable().project()));
    disable();
    assertEquals(before, snapshot());
  }

  public void assertRefused(String... words) throws IOException {
    Map<String, String> before = snapshot();
    String message = assertThrows(Refusal.class, this::enable).getMessage();
    Stream.of(words).forEach(word -> assertTrue(message.contains(word), message));
    assertEquals(before, snapshot());
  }

  private static Changes applied(Changes changes) throws IOException {
    changes.apply();
    return changes;
  }

  private static String expand(String text) {
    return text.replaceAll("\\bST\\.", Options.PREFIX);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Fixture.class.getResourceAsStream("fixture/" + name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
