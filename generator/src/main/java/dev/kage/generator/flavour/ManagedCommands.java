package dev.kage.generator.flavour;

import dev.kage.generator.Refusal;
import dev.kage.generator.project.Build;
import dev.kage.generator.project.BuildVariables;
import dev.kage.generator.project.Configuration;
import dev.kage.generator.project.EclipseProject;
import dev.kage.generator.project.Flags;
import dev.kage.generator.project.Language;
import dev.kage.generator.project.ProjectFiles;
import dev.kage.generator.project.SourceTree;
import dev.kage.generator.project.Stock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What CubeIDE's makefile generator makes of one configuration. */
final class ManagedCommands {
  private final EclipseProject project;
  private final Configuration configuration;
  private final BuildVariables variables;
  private final Flags flags;
  private final String linkOption;

  ManagedCommands(EclipseProject project, Configuration configuration, String cpu) {
    this.project = project;
    this.configuration = configuration;
    variables = new BuildVariables(project, configuration);
    flags = new Flags(configuration.options(), variables, cpu);
    linkOption = Flags.linker(project.cpp()) + ".option.";
  }

  Path script() {
    return flags
        .options()
        .text(linkOption + "script")
        .or(() -> flags.options().text(Flags.linker(!project.cpp()) + ".option.script"))
        .map(variables::locate)
        .orElseThrow(
            () ->
                new Refusal(
                    "The configuration " + configuration.name() + " names no linker script.",
                    "Choose one in the project's properties, under the linker's General page."));
  }

  Stock stock(List<Path> buildFiles) throws IOException {
    return new Stock(
        script(),
        List.copyOf(SourceTree.of(project, configuration).values()),
        located(Flags.tool(Language.C) + ".option.includepaths"),
        flags.defines(Language.C),
        buildFiles);
  }

  Build build() throws IOException {
    List<Build.Compilation> compilations = new ArrayList<>();
    for (Map.Entry<String, Path> source : SourceTree.of(project, configuration).entrySet()) {
      String resource = source.getKey();
      Language language = Language.of(resource).orElseThrow();
      Flags own = new Flags(configuration.options(resource), variables, flags.cpu());
      String object = resource.substring(0, resource.lastIndexOf('.')) + ".o";
      compilations.add(
          new Build.Compilation(source.getValue(), language, object, own.compile(language)));
    }
    Path folder = variables.buildFolder();
    return new Build.Managed(
        configuration.name(),
        Twin.protects(configuration),
        folder,
        folder.resolve(variables.expand("${BuildArtifactFileName}")),
        Twin.compiler(configuration),
        List.copyOf(compilations),
        link(),
        variables.expand(Twin.ownPreBuild(configuration)),
        variables.expand(configuration.settings().get("postbuildStep")));
  }

  private Build.Link link() {
    List<Path> inputs = new ArrayList<>(List.of(script()));
    inputs.addAll(located(linkOption + "additionalobjs"));
    for (String library : flags.paths(linkOption + "libraries")) {
      String file = library.startsWith(":") ? library.substring(1) : "lib" + library + ".a";
      located(linkOption + "directories").forEach(folder -> inputs.add(folder.resolve(file)));
    }
    return new Build.Link(
        project.cpp(),
        script(),
        flags.link(project.cpp(), ProjectFiles.relative(variables.buildFolder(), script())),
        inputs.stream().filter(Files::isRegularFile).toList());
  }

  private List<Path> located(String kind) {
    return flags.options().list(kind).stream().map(variables::locate).toList();
  }
}
