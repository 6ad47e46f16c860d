package dev.kage.generator.flavour;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kage.generator.change.Edits;
import dev.kage.generator.project.Build;
import dev.kage.generator.project.CMakeLists;
import dev.kage.generator.project.Project;
import dev.kage.generator.project.ProjectFiles;
import dev.kage.generator.project.Stock;
import dev.kage.generator.render.Templates;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A CMake project. CubeMX writes the top CMakeLists.txt only once, so one line there lasts. */
final class CMake implements Flavour {
  private static final List<String> STOCK = List.of("Debug", "Release");
  private static final List<String> HARDENED =
      STOCK.stream().map(name -> KageFolder.PREFIX + name).toList();
  private static final String LINE = "include(Kage/kage.cmake) # Added by Kage";

  /** The line with the line end before it, where the file had none at its end, or after it. */
  private static final Pattern HOOK =
      Pattern.compile(
          "\\r?\\n" + Pattern.quote(LINE) + "\\z|" + Pattern.quote(LINE) + "(\\r?\\n)?");

  private final Project project;
  private final CMakeLists lists;

  /** One character for each byte, so that writing it back changes none. */
  private final String top;

  CMake(Project project) throws IOException {
    this.project = project;
    lists = new CMakeLists(project.folder());
    top = new String(ProjectFiles.bytes(lists.top()), ISO_8859_1);
  }

  @Override
  public Stock stock() throws IOException {
    return lists.stock();
  }

  @Override
  public List<String> configurations() {
    return hooked() ? Stream.concat(STOCK.stream(), HARDENED.stream()).toList() : STOCK;
  }

  @Override
  public Build build(String name) throws IOException {
    boolean hardened = HARDENED.contains(name);
    List<String> configure =
        List.of(
            "cmake",
            "-GNinja",
            "-S.",
            "-B" + name,
            "--no-warn-unused-cli",
            "--toolchain=" + project.folder().resolve(CMakeLists.TOOLCHAIN),
            "-DCMAKE_BUILD_TYPE=" + name.replace(KageFolder.PREFIX, ""),
            "-DKAGE=" + (hardened ? "ON" : "OFF"));
    return new Build.Delegated(
        name,
        hardened,
        project.folder(),
        project.folder().resolve(name).resolve(lists.projectName() + ".elf"),
        List.of(configure, List.of("cmake", "--build", name)));
  }

  @Override
  public void hook(Protection protection, Edits edits) throws IOException {
    Map<String, Object> model = protection.model();
    model.put("target", lists.projectName());
    model.put("script", project.relative(protection.stock().linkerScript()));
    model.put("replaced", relative(protection.replaced()));
    model.put("inputs", relative(protection.inputs()));
    for (String name : List.of("build.cmake", "kage.cmake")) {
      Path file = KageFolder.of(project.folder()).path().resolve(name);
      edits.write(file, Templates.render("project/" + name + ".ftl", model));
    }
    if (!hooked()) {
      String newLine = top.contains("\r\n") ? "\r\n" : "\n";
      save(top + (top.endsWith("\n") ? LINE + newLine : newLine + LINE), edits);
      edits.note(
          "CMake now builds the protected image. Configure with -DKAGE=OFF for a stock one.");
    }
  }

  @Override
  public void unhook(Edits edits) throws IOException {
    if (hooked()) {
      HARDENED.forEach(name -> edits.delete(project.folder().resolve(name)));
      save(HOOK.matcher(top).replaceAll(""), edits);
    }
  }

  private boolean hooked() {
    return top.lines().anyMatch(line -> line.strip().equals(LINE));
  }

  private void save(String text, Edits edits) throws IOException {
    edits.write(lists.top(), text.getBytes(ISO_8859_1), false);
  }

  private List<String> relative(List<Path> paths) {
    return paths.stream().map(project::relative).toList();
  }
}
