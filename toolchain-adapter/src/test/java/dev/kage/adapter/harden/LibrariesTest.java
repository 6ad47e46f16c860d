package dev.kage.adapter.harden;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.adapter.Tools;
import dev.kage.adapter.elf.Archive;
import dev.kage.adapter.elf.ElfReader;
import dev.kage.adapter.elf.ElfWriter;
import dev.kage.adapter.layout.Rewriter;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibrariesTest {
  /** docs/hardened-code.md gives the reason for each exception. */
  @ParameterizedTest
  @CsvSource({
    "libc.a, lib_a-setjmp",
    "libc_nano.a, lib_a-setjmp",
    "/usr/lib/picolibc/arm-none-eabi/lib/thumb/v7e-m+fp/hard/libc.a, setjmp",
    "libm.a, ''",
    "libstdc++.a, ''",
    "libgcc.a, _thumb1_case_shi _thumb1_case_si _thumb1_case_sqi _thumb1_case_uhi _thumb1_case_uqi"
        + " libunwind"
  })
  void everyObjectHardensBut(String library, String exceptions) throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (Archive.Member member : Archive.read(Files.readAllBytes(Tools.library(library)))) {
      inputs.add(Hardened.input(member.name(), ElfReader.read(member.contents())));
    }
    assertTrue(inputs.size() > 100);
    var program = new Program(inputs, Map.of());

    Hardener.Result result = Hardened.harden(program);

    for (Input input : inputs) {
      Rewriter.apply(input.object(), result.layouts().get(input));
      ElfWriter.write(input.object());
    }
    assertEquals(
        exceptions,
        result.refusals().stream()
            .map(refusal -> program.owner(refusal.place.section()).stem())
            .sorted()
            .collect(Collectors.joining(" ")));
  }
}
