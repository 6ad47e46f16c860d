package dev.kage.adapter;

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
public final class Tools {
  public static final Path SOURCES = Path.of("src/test/resources/debug").toAbsolutePath();
  public static final String GCC = "arm-none-eabi-gcc";
  public static final String CLANG = "clang-19 --target=thumbv7em-none-eabihf";
  public static final String CPU = " -mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard";

  private Tools() {}

  /** Compiles in the folder of the sources, so that the command can name one. */
  public static Path compile(String command, Path folder) throws IOException {
    Path object = folder.resolve("compiled.o");
    run(command + CPU + " -c -o", object);
    return object;
  }

  /** One of the toolchain's libraries for the Cortex-M4F. */
  public static Path library(String name) throws IOException {
    return Path.of(run(GCC + CPU + " -print-file-name=" + name).strip());
  }

  /** Assembles lines that are separated by semicolons, as the body of the function {@code f}. */
  public static Path assemble(String body, Path folder) throws IOException {
    String head = ".syntax unified; .thumb; .text; .balign 4; .global f; .thumb_func; f: ";
    Path source =
        Files.writeString(folder.resolve("f.s"), (head + body + "\n").replace("; ", "\n"));
    Path object = folder.resolve("f.o");
    run(GCC + CPU + " -g -c -o", object, source);
    return object;
  }

  public static ElfObject read(Path object) throws IOException {
    return ElfReader.read(Files.readAllBytes(object));
  }

  public static String run(String command, Path... files) throws IOException {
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
