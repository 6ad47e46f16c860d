package dev.kage.generator.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands the IDE's {@code ${...}} variables. Paths come out relative to the build folder. */
public final class BuildVariables {
  private static final Pattern INNERMOST = Pattern.compile("\\$\\{([^${}:]*)(?::([^${}]*))?}");
  private static final int MAX_EXPANSIONS = 64;

  private final EclipseProject project;
  private final Path buildFolder;
  private final Map<String, String> values = new HashMap<>(System.getenv());

  public BuildVariables(EclipseProject project, Configuration configuration) {
    this.project = project;
    buildFolder = project.folder().resolve(configuration.name());
    Element settings = configuration.settings();
    values.put("ProjName", project.name());
    values.put("ConfigName", configuration.name());
    values.put("ProjDirPath", "..");
    values.put("project_loc", "..");
    values.put("WorkspaceDirPath", "../..");
    values.put("workspace_loc", "../..");
    values.put("CWD", ".");
    values.put("PWD", ".");
    values.put(
        "BuildArtifactFileBaseName",
        settings.attributes().getOrDefault("artifactName", "${ProjName}"));
    values.put(
        "BuildArtifactFileExt", settings.attributes().getOrDefault("artifactExtension", "elf"));
    values.put("BuildArtifactFileName", "${BuildArtifactFileBaseName}.${BuildArtifactFileExt}");
    for (Element macro : configuration.element().all("stringMacro")) {
      values.put(macro.get("name"), macro.get("value"));
    }
  }

  public Path buildFolder() {
    return buildFolder;
  }

  /** As in the IDE, a variable that is not defined is empty. */
  public String expand(String text) {
    for (int i = 0; i < MAX_EXPANSIONS; i++) {
      Matcher variable = INNERMOST.matcher(text);
      if (!variable.find()) {
        break;
      }
      String value =
          variable.group(2) == null
              ? values.getOrDefault(variable.group(1), "")
              : withArgument(variable.group(1), variable.group(2));
      text = text.substring(0, variable.start()) + value + text.substring(variable.end());
    }
    return text;
  }

  /** An option that is one path, which may be quoted and may come from Windows. */
  public String path(String value) {
    return expand(value.replace("\"", "").replace('\\', '/').strip());
  }

  public Path locate(String value) {
    return ProjectFiles.resolve(buildFolder, path(value));
  }

  private String withArgument(String variable, String argument) {
    if (!variable.equals("workspace_loc") && !variable.equals("project_loc")) {
      return values.getOrDefault(argument, ""); // env_var
    }
    String[] parts = (argument.replaceFirst("^/", "") + "/").split("/", 2);
    // The workspace is not known here. Another project is looked for beside this one; failing
    // that, the name is taken for one that this project used to have.
    Path other = ProjectFiles.resolve(project.folder(), "../" + parts[0]);
    boolean elsewhere = !parts[0].equals(project.name()) && Files.isDirectory(other);
    Path path = elsewhere ? ProjectFiles.resolve(other, parts[1]) : project.locate(parts[1]);
    return ProjectFiles.relative(buildFolder, path);
  }
}
