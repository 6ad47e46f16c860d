package dev.kage.workflow;

import dev.kage.generator.Generator;
import dev.kage.generator.Refusal;
import dev.kage.generator.change.Changes;
import dev.kage.generator.flavour.KageFolder;
import dev.kage.generator.pack.Pack;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.project.Build;
import dev.kage.generator.project.Compiler;
import dev.kage.workflow.build.BuildOptions;
import dev.kage.workflow.build.Builder;
import dev.kage.workflow.create.NewProject;
import dev.kage.workflow.report.Report;
import dev.kage.workflow.report.Reports;
import dev.kage.workflow.run.Emulator;
import dev.kage.workflow.run.Image;
import dev.kage.workflow.run.Outcome;
import dev.kage.workflow.run.RunOptions;
import dev.kage.workflow.tools.Finding;
import dev.kage.workflow.tools.LocalSettings;
import dev.kage.workflow.tools.Tool;
import dev.kage.workflow.tools.Toolbox;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * All that a user can ask of Kage, for any front end. What can't be done throws a {@link Refusal}.
 *
 * @param out receives results
 * @param err receives notes and the tools' messages
 */
public record Workflow(Toolbox toolbox, PrintStream out, PrintStream err) {

  /** Returns where the drivers and the kernel came from. */
  public String create(Path project, Optional<String> kernel) throws IOException {
    return NewProject.create(toolbox, project, kernel);
  }

  public Plan plan(Path project) throws IOException {
    return Generator.plan(project);
  }

  public Changes enable(Path project, Optional<Compiler> compiler) throws IOException {
    Changes changes = apply(generator(project).enable(project, compiler));
    var local = new LocalSettings(changes.project());
    for (Tool tool : List.of(Tool.GCC, Tool.CLANG)) {
      Optional<Path> program = toolbox.installedOffPath(tool);
      if (program.isPresent() && local.get(tool.toString()).isEmpty()) {
        local.set(tool.toString(), program.get());
      }
    }
    return changes;
  }

  /** Brings Kage's files in line with the project's. */
  public Changes sync(Path project) throws IOException {
    return apply(generator(project).sync(project));
  }

  public Changes disable(Path project) throws IOException {
    return apply(Generator.disable(project));
  }

  /** Returns the image, or nothing if a tool failed and has said why. */
  public Optional<Path> build(Path project, Optional<String> configuration, BuildOptions options)
      throws IOException {
    sync(project);
    Build build = configuration(project, configuration);
    var builder = new Builder(toolbox.forProject(project), options, err);
    boolean built = builder.build(build);
    for (int retries = 2; retries > 0 && !built && !sync(project).files().isEmpty(); retries--) {
      // The link has found out what the plan could only guess: first of one bank, then of the next.
      built = builder.build(configuration(project, configuration));
    }
    return built ? Optional.of(build.image()) : Optional.empty();
  }

  /** The image that a configuration has built. */
  public Path image(Path project, Optional<String> configuration) throws IOException {
    Build build = configuration(project, configuration);
    if (!Files.exists(build.image())) {
      throw new Refusal(
          build.name() + " has not been built.",
          "Run `kage build` with `--config " + build.name() + "` first.");
    }
    return build.image();
  }

  /** Source files are named relative to the project. */
  public Outcome run(Path project, Path image, InputStream input, RunOptions options)
      throws IOException {
    return Emulator.run(open(project, image), input, out, options);
  }

  public Image open(Path project, Path image) throws IOException {
    return new Image(toolbox.forProject(project), project, image.toRealPath());
  }

  /** Whether the scanner finds no error. */
  public boolean scan(Path image, String format) throws IOException {
    return toolbox.scanner(image, "--format=" + format).run(out, err) == 0;
  }

  public Report report(Path project, Optional<String> configuration) throws IOException {
    Image image = open(project, image(project, configuration));
    String stock = configuration(project, configuration).name().replace(KageFolder.PREFIX, "");
    Optional<Image> twin = Optional.empty();
    if (Generator.configurations(project).contains(stock)) {
      Path file = Generator.build(project, stock).image();
      twin = Files.exists(file) ? Optional.of(open(project, file)) : twin;
    }
    return Reports.of(image, twin);
  }

  /** Writes the CubeMX pack into a folder, and returns its file. */
  public Path pack(Path folder) throws IOException {
    apply(new Generator(toolbox.home(), Compiler.GCC).pack(folder));
    return folder.resolve(Pack.FILE_NAME);
  }

  public List<Finding> examineTools() throws IOException {
    var findings = new ArrayList<Finding>();
    for (Tool tool : Tool.values()) {
      findings.add(Finding.examine(toolbox, tool));
    }
    return findings;
  }

  public Generator generator(Path project) throws IOException {
    boolean clang = toolbox.forProject(project).find(Tool.CLANG).isPresent();
    return new Generator(toolbox.home(), clang ? Compiler.CLANG : Compiler.GCC);
  }

  private Changes apply(Changes changes) throws IOException {
    changes.apply();
    changes.notes().forEach(note -> err.println("kage: " + note));
    return changes;
  }

  /** The default is the first protected configuration, or failing that the first. */
  private static Build configuration(Path project, Optional<String> name) throws IOException {
    if (name.isPresent()) {
      return Generator.build(project, name.get());
    }
    List<String> names = Generator.configurations(project);
    return Generator.build(
        project,
        names.stream()
            .filter(n -> n.startsWith(KageFolder.PREFIX))
            .findFirst()
            .orElse(names.get(0)));
  }
}
