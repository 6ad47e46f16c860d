package dev.kage.adapter.link;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.adapter.Tools;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.flow.Flow;
import dev.kage.adapter.layout.Layout;
import dev.kage.adapter.layout.Patches;
import dev.kage.adapter.layout.Rewriter;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.program.References;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With no pass, taking a program apart and putting it together again changes no byte. */
class IdentityTest {
  private static final String ROOTS =
      "printf scanf qsort strftime strtod mktime regcomp pow tgamma jn sinf cacosh __aeabi_ldivmod";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {Tools.GCC + " -O0", Tools.GCC + " -O2", Tools.CLANG + " -Os"})
  void aRewriteWithNoPassesReproducesTheStockImage(String compiler) throws Exception {
    Path object = Tools.compile(compiler + " -g -ffunction-sections program.c", folder);
    Path stock = folder.resolve("stock.elf");
    String link =
        Tools.GCC
            + Tools.CPU
            + " --specs=nosys.specs -nostartfiles -Wl,--gc-sections -Wl,-e,main"
            + " -Wl,--unresolved-symbols=ignore-all -u "
            + ROOTS.replace(" ", " -u ")
            + " -o";
    Path[] files = {stock, object, Path.of("-lm")};
    Tools.run(link, files);
    String echoed = Tools.run(link.replace(" -o", " -wrapper echo -o"), files);
    var command = LinkCommand.parse(List.of(echoed.strip().split(" ")));

    Path rewritten = folder.resolve("rewritten.elf");
    try (WorkFolder work = WorkFolder.beside(rewritten)) {
      Resolution resolution = Resolution.of(command, List.of(), work).orElseThrow();
      rewrite(resolution.inputs);
      List<String> arguments = command.replacing(resolution.files, work.write(resolution.inputs));
      arguments.addAll(List.of("-o", rewritten.toString()));
      assertEquals(0, command.process(arguments, work.path()).start().waitFor());
    }

    assertTrue(flash(stock).length > 80_000);
    assertArrayEquals(flash(stock), flash(rewritten));
  }

  private static void rewrite(List<Input> inputs) {
    var program = new Program(inputs, Map.of());
    var references = new References(program);
    Map<Input, List<Layout>> layouts = new IdentityHashMap<>();
    for (Input input : inputs) {
      layouts.put(input, new ArrayList<>());
      for (Section section : input.live()) {
        if (section.isCode()) {
          layouts.get(input).add(new Layout(new Patches(Flow.of(section, program, references))));
        }
      }
    }
    layouts.forEach((input, moved) -> Rewriter.apply(input.object(), moved));
  }

  private static byte[] flash(Path image) throws IOException {
    Path binary = image.resolveSibling("flash.bin");
    Tools.run("arm-none-eabi-objcopy -O binary", image, binary);
    return Files.readAllBytes(binary);
  }
}
