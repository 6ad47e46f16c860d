package dev.kage.adapter.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.adapter.Tools;
import dev.kage.adapter.debug.DebugInfo.SourceLine;
import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineOfTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        Tools.GCC + " -gdwarf-4",
        Tools.GCC + " -gdwarf-5",
        Tools.CLANG + " -gdwarf-4",
        Tools.CLANG + " -gdwarf-5"
      })
  void agreesWithAddr2line(String compiler) throws IOException {
    Path file = Tools.compile(compiler + " -O2 -ffunction-sections ../debug/program.c", folder);
    ElfObject object = Tools.read(file);
    Section code = object.section(".text.scopes").orElseThrow();
    var command = new StringBuilder("arm-none-eabi-addr2line -j .text.scopes");
    for (int offset = 0; offset < code.size(); offset += 2) {
      command.append(' ').append(Integer.toHexString(offset));
    }
    String[] answers = Tools.run(command + " -e", file).split("\n");
    assertTrue(String.join("", answers).contains("inlined.h"));
    for (int i = 0; i < answers.length; i++) {
      String answer = answers[i].replaceAll(" \\(discriminator.*", "");
      if (!answer.endsWith(":?")) {
        SourceLine found = DebugInfo.lineOf(object, code, 2 * i).orElseThrow();
        assertEquals(Path.of(answer).normalize().toString(), found.file() + ":" + found.line());
      }
    }
  }

  @Test
  void keepsThePathsOfAnotherSystem() throws IOException {
    String moved = " -fdebug-prefix-map=" + Tools.SOURCES + "=C:\\work\\Debug";
    ElfObject object =
        Tools.read(Tools.compile(Tools.GCC + moved + " -g ../debug/program.c", folder));
    SourceLine found =
        DebugInfo.lineOf(object, object.section(".text").orElseThrow(), 0).orElseThrow();
    assertEquals(new SourceLine("C:/work/debug/program.c", 8, 33), found);
  }

  @Test
  void findsNothingWithoutDebugInformation() throws IOException {
    ElfObject object = Tools.read(Tools.compile(Tools.GCC + " program.c", folder));
    assertEquals(
        Optional.empty(), DebugInfo.lineOf(object, object.section(".text").orElseThrow(), 0));
  }
}
