package dev.kage.generator.flavour;

import dev.kage.generator.change.Edits;
import dev.kage.generator.project.Build;
import dev.kage.generator.project.Compiler;
import dev.kage.generator.project.Project;
import dev.kage.generator.project.Stock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A build system that CubeMX generates for: how to read it, and where Kage hooks in. */
public sealed interface Flavour permits CubeIde, Make, CMake {

  /**
   * What a Kage configuration has that its stock twin has not.
   *
   * @param replaced the stock sources that it leaves out
   * @param inputs the files whose change calls for a new sync
   */
  record Protection(
      Middleware middleware,
      Compiler compiler,
      Stock stock,
      List<Path> replaced,
      List<Path> inputs) {

    /** What the templates of every build system show, to which each adds its own. */
    Map<String, Object> model() {
      Map<String, Object> model = new HashMap<>();
      model.put("compiler", compiler.toString());
      model.put("sources", middleware.sources());
      model.put("includes", middleware.includes());
      model.put("flags", Middleware.FLAGS);
      model.put("trusted", middleware.trusted());
      model.put("level", String.join(" ", Middleware.TRUSTED_FLAGS));
      return model;
    }
  }

  static Flavour of(Project project) throws IOException {
    return switch (project.toolchain()) {
      case CUBE_IDE -> new CubeIde(project);
      case MAKEFILE -> new Make(project);
      case CMAKE -> new CMake(project);
    };
  }

  Stock stock() throws IOException;

  /** The names of the configurations, stock and Kage. */
  List<String> configurations() throws IOException;

  /** How to build one of {@link #configurations}. */
  Build build(String name) throws IOException;

  /** Adds the Kage configurations, or brings them up to date. */
  void hook(Protection protection, Edits edits) throws IOException;

  /** Undoes {@link #hook}, whatever part of it is there. */
  void unhook(Edits edits) throws IOException;
}
