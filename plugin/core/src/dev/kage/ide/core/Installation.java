package dev.kage.ide.core;

import dev.kage.workflow.Workflow;
import dev.kage.workflow.tools.Installers;
import dev.kage.workflow.tools.LocalSettings;
import dev.kage.workflow.tools.Tool;
import dev.kage.workflow.tools.Toolbox;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.core.runtime.Platform;
import org.osgi.framework.FrameworkUtil;

/** The Kage that this bundle carries, with the tools of the IDE and of the user's preferences. */
public final class Installation {
  /** Names the bundle, and the preference node in which each {@link Tool} has a key. */
  public static final String ID = "dev.kage.ide.core";

  private static final String BUNDLED =
      "/plugins/com.st.stm32cube.ide.mcu.externaltools.*/tools/bin";

  private Installation() {}

  /** The plugin shows what operations return, so what they print goes nowhere. */
  public static Workflow workflow() {
    var silent = new PrintStream(OutputStream.nullOutputStream());
    return new Workflow(toolbox(), silent, silent);
  }

  public static Toolbox toolbox() {
    Map<String, String> environment =
        new TreeMap<>(Toolbox.WINDOWS ? String.CASE_INSENSITIVE_ORDER : null);
    environment.putAll(System.getenv());
    environment.put(
        "PATH",
        Stream.concat(bundled().map(Path::toString), Stream.ofNullable(environment.get("PATH")))
            .collect(Collectors.joining(File.pathSeparator)));
    for (Tool tool : Tool.values()) {
      chosen(tool).ifPresent(program -> environment.put(tool.variable(), program));
    }
    File bundle =
        FileLocator.getBundleFileLocation(FrameworkUtil.getBundle(Installation.class))
            .orElseThrow();
    return new Toolbox(bundle.toPath().toAbsolutePath().resolve("payload"), environment);
  }

  /**
   * Tells a project's launchers, which make starts, of the programs that only the IDE knows. A line
   * of the user's stays while it names a program, unless that tool's preference has just changed.
   */
  static void pinTools(Path project, List<Tool> changed) throws IOException {
    var local = new LocalSettings(project);
    if (dangles(local, "java")) {
      local.set("java", Toolbox.java());
    }
    for (Tool tool : Tool.values()) {
      if (changed.contains(tool) || chosen(tool).isPresent() && dangles(local, tool.toString())) {
        Optional<Path> program = toolbox().find(tool);
        if (program.isPresent()) {
          local.set(tool.toString(), program.get());
        }
      }
    }
  }

  /** An update of the IDE renames its folders. A bare name is looked up on the PATH. */
  private static boolean dangles(LocalSettings local, String key) throws IOException {
    return local
        .get(key)
        .map(File::new)
        .map(file -> file.isAbsolute() && !file.exists() && !new File(file + ".exe").exists())
        .orElse(true);
  }

  /** The user's preference, or else for clang the IDE's own, which matches its GCC's libraries. */
  private static Optional<String> chosen(Tool tool) {
    String preferred = Platform.getPreferencesService().getString(ID, tool.toString(), "", null);
    if (!preferred.isBlank()) {
      return Optional.of(preferred.strip());
    }
    return bundled()
        .map(folder -> folder.resolve(Toolbox.WINDOWS ? "starm-clang.exe" : "starm-clang"))
        .filter(program -> tool == Tool.CLANG && Files.isExecutable(program))
        .map(Path::toString)
        .findFirst();
  }

  private static Stream<Path> bundled() {
    return Installers.matches(new File(Platform.getInstallLocation().getURL().getPath()) + BUNDLED);
  }
}
