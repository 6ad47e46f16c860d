package dev.kage.adapter.debug;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.ElfReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the real compilers and binary tools. */
final class Tools {
  static final Path SOURCES = Path.of("src/test/resources/debug").toAbsolutePath();
  static final String GCC = "arm-none-eabi-gcc";
  static final String CLANG = "clang-19 --target=thumbv7em-none-eabihf";
  private static final String CPU = " -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard";

  private Tools() {}

  /** Compiles in the folder of the sources, so that the command can name one. */
  static Path compile(String command, Path folder) throws IOException {
    Path object = folder.resolve("compiled.o");
    run(command + CPU + " -c -o", object);
    return object;
  }

  static ElfObject read(Path object) throws IOException {
    return ElfReader.read(Files.readAllBytes(object));
  }

  static String run(String command, Path... files) throws IOException {
    List<String> words = new ArrayList<>(List.of(command.split(" ")));
    for (Path file : files) {
      words.add(file.toString());
    }
    Process process =
        new ProcessBuilder(words).directory(SOURCES.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.onExit().join().exitValue(), output);
    return output;
  }
}
