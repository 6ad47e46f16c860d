package dev.kage.workflow.tools;

import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Where ST's and LLVM's installers put things by default. */
public final class Installers {
  private static final String TOOLS = "plugins/com.st.stm32cube.ide.mcu.externaltools.*/tools/bin";
  private static final List<String> PROGRAMS =
      List.of(
          "/opt/st/stm32cubeide_*/" + TOOLS,
          "/Applications/STM32CubeIDE.app/Contents/Eclipse/" + TOOLS,
          "C:/ST/STM32CubeIDE_*/STM32CubeIDE/" + TOOLS,
          "C:/Program Files/LLVM/bin",
          "C:/Program Files/qemu",
          "/opt/homebrew/opt/llvm/bin");

  private Installers() {}

  static List<Path> folders() {
    return PROGRAMS.stream().flatMap(Installers::matches).toList();
  }

  /** The paths that a pattern names, last name first. A star stands for the end of a name. */
  public static Stream<Path> matches(String pattern) {
    int star = pattern.indexOf('*');
    if (star < 0) {
      return Stream.of(new File(pattern)).filter(File::exists).map(File::toPath);
    }
    var start = new File(pattern.substring(0, star));
    return Stream.ofNullable(start.getParentFile().listFiles())
        .flatMap(Stream::of)
        .filter(file -> file.getName().startsWith(start.getName()))
        .sorted(Comparator.reverseOrder())
        .flatMap(file -> matches(file + pattern.substring(star + 1)));
  }
}
