package dev.kage.ide.core;

import com.google.gson.Gson;
import dev.kage.generator.Generator;
import dev.kage.generator.Refusal;
import dev.kage.generator.flavour.Flavour;
import dev.kage.generator.flavour.KageFolder;
import dev.kage.generator.pack.Tick;
import dev.kage.generator.project.Build;
import dev.kage.generator.project.Project;
import dev.kage.generator.project.ProjectFiles;
import dev.kage.generator.settings.Settings;
import dev.kage.generator.settings.SettingsFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;

/** What the disk says of one workspace project, whether or not it uses Kage. */
public record KageProject(IProject project) {
  private static final String PLAN = KageFolder.NAME + "/plan.json";

  private record Trust(List<String> trusted) {}

  /** The open projects that are on a local disk. */
  public static List<KageProject> all() {
    return Stream.of(ResourcesPlugin.getWorkspace().getRoot().getProjects())
        .filter(project -> project.isOpen() && project.getLocation() != null)
        .map(KageProject::new)
        .toList();
  }

  public String name() {
    return project.getName();
  }

  public Path folder() {
    return project.getLocation().toFile().toPath();
  }

  public boolean enabled() {
    return project.isOpen() && project.getLocation() != null && KageFolder.of(folder()).enabled();
  }

  /** The settings in the .ioc file, if Kage is ticked there and this is the project it means. */
  public Optional<Settings> tick() throws IOException {
    Project found;
    try {
      found = Project.find(folder());
    } catch (Refusal notFromCubeMx) {
      return Optional.empty();
    }
    return Files.isSameFile(found.folder(), folder()) ? Tick.read(found) : Optional.empty();
  }

  /** Those in Kage/kage.properties. */
  public Settings ownSettings() throws IOException {
    return SettingsFile.settings(KageFolder.of(folder()).settings());
  }

  public IFile plan() {
    return project.getFile(PLAN);
  }

  /** Kage's own trusted sources and the user's, relative to the project. */
  public List<String> trusted() throws IOException {
    return new Gson().fromJson(ProjectFiles.text(folder().resolve(PLAN)), Trust.class).trusted();
  }

  /** The sources that the user may choose to trust, relative to the project. */
  public List<String> ownSources() throws IOException {
    Project found = Project.find(folder());
    return Flavour.of(found).stock().sources().stream().map(found::relative).toList();
  }

  public List<Build> protectedBuilds() throws IOException {
    var builds = new ArrayList<Build>();
    for (String name : Generator.configurations(folder())) {
      builds.add(Generator.build(folder(), name));
    }
    builds.removeIf(build -> !build.hardened());
    return builds;
  }

  /** The Kage configuration of this name, or the twin of this stock one, or else the first. */
  public Build protectedBuild(String configuration) throws IOException {
    List<Build> builds = protectedBuilds();
    List<String> names = List.of(configuration, KageFolder.PREFIX + configuration);
    return builds.stream()
        .filter(build -> names.contains(build.name()))
        .findFirst()
        .or(() -> builds.stream().findFirst())
        .orElseThrow(
            () ->
                new Refusal(
                    name() + " has no Kage configuration.",
                    "Choose Kage > Enable Kage in its menu."));
  }

  public Build currentBuild() throws IOException, CoreException {
    return protectedBuild(new Cdt(project).activeConfiguration().orElse(""));
  }

  /** Tools name a file by its real path, and the workspace may know it by a link. */
  public Optional<IFile> fileAt(Path path) throws IOException {
    Path real = folder().toRealPath();
    URI known = (path.startsWith(real) ? folder().resolve(real.relativize(path)) : path).toUri();
    return Stream.of(project.getWorkspace().getRoot().findFilesForLocationURI(known))
        .filter(file -> file.getProject().equals(project) && file.exists())
        .findFirst();
  }
}
