package dev.kage.generator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file is handled or refused. -Dmutations=N and -Dseed=N make a longer run. */
class MutationTest {
  private static final int MUTATIONS = Integer.getInteger("mutations", 25);
  private static final List<String> SPLINTERS =
      List.of(
          "{ } ( ) ; , = \" ' < > / \\ /* \0 \n \u00e9 - 0 K 0x 99999999999 ${ * : & .. @ %"
              .split(" "));

  @TempDir Path scratch;
  private final Random random = new Random(Long.getLong("seed", 1));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "flash.ld",
        ".cproject",
        ".project",
        "demo.ioc",
        "Core/Inc/FreeRTOSConfig.h",
        "Core/Src/main.c",
        "Kage/kage.properties",
        "Makefile",
        "CMakeLists.txt"
      })
  void neverCrashesHangsOrDamages(String name) throws IOException {
    Fixture project = prepared(name);
    String whole = project.read(name);
    for (int i = 0; i < MUTATIONS; i++) {
      String text = mutated(random.nextBoolean() ? whole : mutated(whole));
      project.write(name, text);
      boolean write = i % 8 == 0;
      try {
        assertTimeoutPreemptively(Duration.ofMinutes(1), () -> enable(project, write));
      } catch (RuntimeException | AssertionError failure) {
        throw new AssertionError(name + " was:\n" + text, failure);
      }
    }
  }

  private static void enable(Fixture project, boolean write) throws IOException {
    Map<String, String> before = project.snapshot();
    try {
      project.generator().enable(project.folder(), Optional.empty());
      if (write) {
        project.enable();
        project.disable();
      }
    } catch (Refusal refusal) {
      assertTrue(refusal.getMessage().matches("(?s).+\\. .+\\."), refusal.getMessage());
    }
    Map<String, String> after = project.snapshot();
    List.of(before, after).forEach(files -> files.remove("Kage/kage.properties"));
    assertEquals(before, after);
  }

  private Fixture prepared(String name) throws IOException {
    Fixture project = Fixture.in(scratch);
    project.write("Kage/kage.properties", "format=1\nmaxTasks=9\nbanks=main\nsuppress.a.b=why\n");
    project.write("Kage/notes.txt", "");
    project.append("Core/Src/main.c", "#define N (2 * 64)\nuint32_t s[N];\n");
    project.append("Core/Src/main.c", "xTaskCreateStatic(a, \"a\", sizeof(s) / 4, 0, 1, s, &t);");
    project.append("demo.ioc", Fixture.TICKED + Fixture.TICK + "mainStack=2048\n");
    if (name.equals("Makefile")) {
      project.edit("demo.ioc", "=STM32CubeIDE", "=Makefile");
      project.write(
          name,
          "TARGET = a\n"
              + "BUILD_DIR = b\n"
              + "LDSCRIPT = flash.ld\n"
              + "OBJECTS = $(C:.c=.o)\n"
              + "C = Core/Src/main.c -ICore/Inc -DA=1\n");
    } else if (name.equals("CMakeLists.txt")) {
      project.edit("demo.ioc", "=STM32CubeIDE", "=CMake");
      project.write(
          name,
          "set(CMAKE_PROJECT_NAME a)\nf(Core/Src/main.c \"-T ${CMAKE_SOURCE_DIR}/flash.ld\")\n");
      project.write("cmake/stm32cubemx/CMakeLists.txt", "");
      project.write("cmake/gcc-arm-none-eabi.cmake", "");
    }
    return project;
  }

  private String mutated(String text) {
    int start = random.nextInt(text.length() + 1);
    int end = Math.min(text.length(), start + random.nextInt(12));
    String splinter = SPLINTERS.get(random.nextInt(SPLINTERS.size()));
    String middle =
        switch (random.nextInt(5)) {
          case 0 -> "";
          case 1 -> text.substring(start, end).repeat(3);
          case 2 -> splinter.repeat(3000);
          default -> splinter + text.substring(Math.min(start + random.nextInt(2), end), end);
        };
    return text.substring(0, start) + middle + text.substring(end);
  }
}
