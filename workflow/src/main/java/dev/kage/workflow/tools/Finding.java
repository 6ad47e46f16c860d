package dev.kage.workflow.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.generator.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The state of one tool on this machine.
 *
 * @param detail its version and place if it is usable, else the cause and the remedy
 */
public record Finding(Tool tool, boolean usable, String detail) {

  public static Finding examine(Toolbox toolbox, Tool tool) throws IOException {
    try {
      Path program = toolbox.require(tool);
      String version = ask(toolbox, program, "--version").lines().findFirst().orElse("");
      String found = version + " (" + program + ")";
      String lack = lack(toolbox, tool, program);
      return lack.isEmpty()
          ? new Finding(tool, true, found)
          : new Finding(tool, false, found + " lacks " + lack + ". " + tool.remedy);
    } catch (Refusal missing) {
      return new Finding(tool, false, missing.getMessage());
    }
  }

  /** Whether every Kage build needs the tool. */
  public boolean essential() {
    return tool == Tool.GCC || tool == Tool.PYTHON;
  }

  private static String lack(Toolbox toolbox, Tool tool, Path program) throws IOException {
    record Probe(String feature, String sign, String... question) {}
    Probe probe =
        switch (tool) {
          case GCC -> new Probe("newlib", "arm-none-eabi", "-print-file-name=libc.a");
          case CLANG -> new Probe("the Arm target", "thumbv7", "--target=thumbv7m-none-eabi", "-v");
          case PYTHON ->
              new Probe(
                  "a working library of version 3.9 or later",
                  "True",
                  "-c",
                  "import sys; print(sys.version_info >= (3, 9))");
          case QEMU -> new Probe("the board", "b-l475e-iot01a", "-machine", "help");
          case GDB -> new Probe("the Arm target", "armv7", "-batch", "-ex", "set architecture");
          case CARGO -> new Probe("`cargo info`", "Usage", "info", "--help");
        };
    return ask(toolbox, program, probe.question).contains(probe.sign) ? "" : probe.feature;
  }

  private static String ask(Toolbox toolbox, Path program, String... question) throws IOException {
    var words = new ArrayList<>(List.of(question));
    words.add(0, program.toString());
    var answer = new ByteArrayOutputStream();
    new Command(words, toolbox.home(), toolbox.environment()).run(answer, answer);
    return answer.toString(UTF_8);
  }
}
