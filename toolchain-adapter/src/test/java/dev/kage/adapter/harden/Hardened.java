package dev.kage.adapter.harden;

import dev.kage.adapter.Tools;
import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.ElfWriter;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.layout.Rewriter;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Plan;
import dev.kage.adapter.program.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Hardens objects with no linker, as if all their sections were live. */
final class Hardened {
  private static final Pattern LINE = Pattern.compile("(?m)^ *\\p{XDigit}+:\t([^@\n]*)");

  private Hardened() {}

  static Input input(String name, ElfObject object) {
    return new Input(
        name, null, object, object.sections.stream().filter(s -> s.has(Section.ALLOC)).toList());
  }

  static Hardener.Result harden(Program program) throws IOException {
    Plan plan = Plan.read(Path.of("src/test/resources/plan.json"));
    return Hardener.harden(program, program.inputs(), plan, 0xdededede);
  }

  /** The hardened form of a function in the notation of its source, or why it is refused. */
  static String listing(String body, Path folder) throws IOException {
    Path file = Tools.assemble(body, folder);
    Input input = input("f.o", Tools.read(file));
    Hardener.Result result = harden(new Program(List.of(input), Map.of()));
    if (!result.refusals().isEmpty()) {
      return result.refusals().get(0).getMessage();
    }
    Rewriter.apply(input.object(), result.layouts().get(input));
    Files.write(file, ElfWriter.write(input.object()));
    return LINE.matcher(Tools.run("arm-none-eabi-objdump -d --no-show-raw-insn", file))
        .results()
        .map(line -> line.group(1).strip().replace('\t', ' '))
        .map(line -> line.replaceAll("\\.[nw] ", " ").replaceAll("\\w+ <(.*)>", "$1"))
        .collect(Collectors.joining("; "));
  }
}
