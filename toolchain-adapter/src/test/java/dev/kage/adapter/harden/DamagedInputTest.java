package dev.kage.adapter.harden;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import dev.kage.adapter.Tools;
import dev.kage.adapter.debug.DebugInfo;
import dev.kage.adapter.elf.Archive;
import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.ElfReader;
import dev.kage.adapter.elf.ElfWriter;
import dev.kage.adapter.elf.MalformedObjectException;
import dev.kage.adapter.layout.Rewriter;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.program.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A damaged file is either processed or refused in words. {@code -Dmutations=N} makes a long run.
 */
@Timeout(value = 1800, threadMode = SEPARATE_THREAD)
class DamagedInputTest {
  private static final int MUTATIONS = Integer.getInteger("mutations", 500);
  private static final int[] EXTREMES = {0, 1, -1, 0x7fffffff, 0x80000000, 0xffff, 0x10000000};

  private interface Reader {
    void read(byte[] file) throws IOException;
  }

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        Tools.GCC + " -O2 -gdwarf-4 program.c",
        Tools.GCC + " -Os -gdwarf-5 -ffunction-sections program.c",
        Tools.GCC + " -O0 -g -gz program.c",
        Tools.GCC + " -O2 -x c++ -fexceptions program.c",
        Tools.CLANG + " -O2 -gdwarf-5 -ffunction-sections program.c",
      })
  void objects(String command) throws IOException {
    assertSurvives(Tools.compile(command, folder), DamagedInputTest::harden);
  }

  @Test
  void archives() throws IOException {
    Path library = folder.resolve("library.a");
    Path first = Files.writeString(folder.resolve("a name of more than 16 bytes.o"), "odd");
    Tools.run("arm-none-eabi-ar rcD", library, first, Files.copy(first, folder.resolve("b.o")));
    assertSurvives(library, file -> Archive.read(file).forEach(Archive.Member::contents));
  }

  private static void harden(byte[] file) throws IOException {
    ElfObject object = ElfReader.read(file);
    Input input = Hardened.input("damaged.o", object);
    input.live().forEach(section -> DebugInfo.lineOf(object, section, 4));
    Hardener.Result result = Hardened.harden(new Program(List.of(input), Map.of()));
    if (result.refusals().isEmpty()) {
      Rewriter.apply(object, result.layouts().get(input));
      ElfWriter.write(object);
    }
  }

  private static void assertSurvives(Path path, Reader reader) throws IOException {
    byte[] sound = Files.readAllBytes(path);
    reader.read(sound);
    Map<String, String> crashes = new TreeMap<>();
    int refused = 0;
    for (int seed = 0; seed < MUTATIONS; seed++) {
      try {
        reader.read(damaged(sound, new Random(seed * 0x9e3779b97f4a7c15L)));
      } catch (MalformedObjectException | Refusal expected) {
        refused++;
      } catch (RuntimeException | OutOfMemoryError | StackOverflowError crash) {
        crashes.putIfAbsent(origin(crash), "seed " + seed + ": " + crash + "\n");
      }
    }
    assertEquals(Map.of(), crashes);
    assertTrue(0 < refused && refused < MUTATIONS, refused + " were refused");
  }

  private static byte[] damaged(byte[] sound, Random random) {
    if (random.nextInt(20) == 0) {
      return Arrays.copyOf(sound, random.nextInt(sound.length));
    }
    byte[] file = sound.clone();
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(file.length - 4);
      switch (random.nextInt(3)) {
        case 0 -> file[at] ^= (byte) (1 << random.nextInt(8));
        case 1 -> file[at] = (byte) random.nextInt();
        default -> {
          int word = EXTREMES[random.nextInt(EXTREMES.length)];
          for (int i = 0; i < 4; i++) {
            file[(at & ~3) + i] = (byte) (word >> 8 * i);
          }
        }
      }
    }
    return file;
  }

  private static String origin(Throwable crash) {
    return Arrays.stream(crash.getStackTrace())
        .filter(frame -> frame.getClassName().startsWith("dev.kage."))
        .limit(3)
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
        .toList()
        .toString();
  }
}
