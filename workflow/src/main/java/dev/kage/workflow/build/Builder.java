package dev.kage.workflow.build;

import dev.kage.generator.Refusal;
import dev.kage.generator.project.Build;
import dev.kage.workflow.tools.Command;
import dev.kage.workflow.tools.Tool;
import dev.kage.workflow.tools.Toolbox;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;

/**
 * Builds a configuration without the IDE.
 *
 * @param log receives the tools' messages
 */
public record Builder(Toolbox toolbox, BuildOptions options, PrintStream log) {

  /** Whether it succeeded. A failure leaves no image, since an older one would pass for this. */
  public boolean build(Build build) throws IOException {
    toolbox.require(Tool.GCC);
    if (build.hardened()) {
      toolbox.require(Tool.PYTHON);
    }
    Files.createDirectories(build.directory());
    boolean built =
        build instanceof Build.Managed managed
            ? new ManagedBuild(managed, toolbox, runner(build)).run()
            : delegate((Build.Delegated) build);
    if (!built) {
      Files.deleteIfExists(build.image());
    }
    return built;
  }

  private boolean delegate(Build.Delegated build) throws IOException {
    if (options.overrides()) {
      throw new Refusal(
          "--compiler and -O can't override a Makefile's or CMake project's own choices.",
          "Use `kage enable --compiler`, and set the level in the project's build files.");
    }
    Runner runner = runner(build);
    for (List<String> command : build.commands()) {
      if (!runner.run(command)) {
        return false;
      }
    }
    return true;
  }

  private Runner runner(Build build) {
    var variables = new HashMap<>(toolbox.command(build.directory(), List.of()).environment());
    variables.put("MAKEFLAGS", "-j" + options.jobs() + (options.verbose() ? "" : " -s"));
    variables.put("CMAKE_BUILD_PARALLEL_LEVEL", Integer.toString(options.jobs()));
    return new Runner(new Command(List.of(), build.directory(), variables), options, log);
  }
}
