package dev.kage.generator.project;

import java.nio.file.Path;
import java.util.List;

/** How to build one configuration. Relative paths in commands start at {@link #directory}. */
public sealed interface Build {
  String name();

  /** Whether this is a Kage configuration. */
  boolean hardened();

  /** Where the commands run. It may not exist yet. */
  Path directory();

  /** The ELF file that the build leaves. */
  Path image();

  /**
   * A CubeIDE configuration, as the commands that the IDE would run.
   *
   * @param compiler the configuration's own choice for C and C++
   * @param preBuild the user's own step for a shell, without Kage's part; empty if there is none
   * @param postBuild likewise
   */
  record Managed(
      String name,
      boolean hardened,
      Path directory,
      Path image,
      Compiler compiler,
      List<Compilation> compilations,
      Link link,
      String preBuild,
      String postBuild)
      implements Build {}

  /** A configuration of a Makefile or CMake project, which that tool builds. */
  record Delegated(
      String name, boolean hardened, Path directory, Path image, List<List<String>> commands)
      implements Build {}

  /**
   * One run of the compiler.
   *
   * @param object relative to the build's directory
   * @param flags GCC's, without {@code -c}, {@code -o}, the source and the dependency flags
   */
  record Compilation(Path source, Language language, String object, List<String> flags) {}

  /**
   * The link: {@code DRIVER -o IMAGE OBJECTS... ARGUMENTS...}.
   *
   * @param cpp whether the driver is g++
   * @param arguments the user's objects, the libraries, then the flags with script and wrapper
   * @param inputs the script, objects and libraries that the arguments name and that exist
   */
  record Link(boolean cpp, Path script, List<String> arguments, List<Path> inputs) {}
}
