package dev.kage.generator.project;

import dev.kage.generator.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the script and the kernel in the files of a CMake project that CubeMX generated. The build
 * itself takes its sources and flags from CMake.
 */
public record CMakeLists(Path folder) {
  public static final String TOOLCHAIN = "cmake/gcc-arm-none-eabi.cmake";

  private static final Pattern SCRIPT =
      Pattern.compile("-T\\s*\\\\?\"?\\$\\{CMAKE_SOURCE_DIR}/([^\"\\\\\\n]+?\\.ld)");
  private static final Pattern NAME =
      Pattern.compile("set\\(CMAKE_PROJECT_NAME\\s+\"?([^\")\\n]+)");
  private static final Pattern WORD = Pattern.compile("[^\\s()\"]+");

  public Path top() {
    return folder.resolve("CMakeLists.txt");
  }

  public String projectName() throws IOException {
    Matcher name = NAME.matcher(code(top()));
    if (!name.find()) {
      throw new Refusal(
          top() + " does not set CMAKE_PROJECT_NAME, as that of CubeMX does.",
          "Set it to the name of the executable's target.");
    }
    return name.group(1).strip();
  }

  public Stock stock() throws IOException {
    Path generated = Toolchain.CMAKE.buildFile(folder);
    List<Path> sources = new ArrayList<>();
    List<Path> includes = new ArrayList<>();
    for (Path file : List.of(generated, top())) {
      for (String word : WORD.matcher(code(file)).results().map(MatchResult::group).toList()) {
        String name = word.replaceFirst("^\\$\\{CMAKE_CURRENT_\\w+_DIR}/", "");
        Path base = name.startsWith("${CMAKE_SOURCE_DIR}/") ? folder : file.getParent();
        name = name.replace("${CMAKE_SOURCE_DIR}/", "");
        if (name.contains("/") && !name.matches(".*[$<>*?|\\\\].*")) {
          (Language.of(name).isPresent() ? sources : includes)
              .add(ProjectFiles.resolve(base, name));
        }
      }
    }
    return new Stock(
        script(),
        sources,
        includes,
        List.of(),
        List.of(top(), generated, folder.resolve(TOOLCHAIN)));
  }

  private Path script() throws IOException {
    for (Path file : List.of(top(), folder.resolve(TOOLCHAIN))) {
      Matcher script = SCRIPT.matcher(code(file));
      if (script.find()) {
        return ProjectFiles.resolve(folder, script.group(1));
      }
    }
    throw new Refusal(
        folder.resolve(TOOLCHAIN) + " names no linker script that Kage can find.",
        "Name it there as CubeMX does: -T \\\"${CMAKE_SOURCE_DIR}/NAME.ld\\\".");
  }

  private static String code(Path file) throws IOException {
    return ProjectFiles.text(file).replaceAll("#.*", "");
  }
}
