package dev.kage.generator;

import dev.kage.generator.change.Changes;
import dev.kage.generator.change.Edits;
import dev.kage.generator.flavour.Flavour;
import dev.kage.generator.flavour.KageFolder;
import dev.kage.generator.flavour.Middleware;
import dev.kage.generator.flavour.Payload;
import dev.kage.generator.pack.GenerationHook;
import dev.kage.generator.pack.Pack;
import dev.kage.generator.pack.Tick;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.project.Build;
import dev.kage.generator.project.Compiler;
import dev.kage.generator.project.Project;
import dev.kage.generator.settings.Settings;
import dev.kage.generator.settings.SettingsFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * All that can be asked of the generator. It only reads: an operation that changes a project
 * returns the {@link Changes}. A project is named by its own folder or by that of its .ioc file,
 * and one that Kage can't handle raises a {@link Refusal}.
 */
public final class Generator {
  private final Path tools;
  private final Compiler defaultCompiler;

  /**
   * @param tools the folder that becomes Kage/tools
   * @param defaultCompiler for a project whose settings name none yet
   */
  public Generator(Path tools, Compiler defaultCompiler) {
    this.tools = tools;
    this.defaultCompiler = defaultCompiler;
  }

  public static Plan plan(Path folder) throws IOException {
    return Survey.of(Project.find(folder)).plan(Middleware.bundled());
  }

  /** Generates Kage/ and the Kage configurations, or brings them up to date. */
  public Changes enable(Path folder, Optional<Compiler> compiler) throws IOException {
    return enable(Survey.of(Project.find(folder)), compiler);
  }

  /**
   * What must happen before a build: Kage follows the project's files, and the tick in CubeMX.
   * There are no changes for a project that does not use Kage.
   */
  public Changes sync(Path folder) throws IOException {
    Project project = Project.find(folder);
    KageFolder kage = KageFolder.of(project.folder());
    Stamp stamp = Stamp.read(project.folder());
    boolean ticked = Tick.read(project).isPresent();
    if (stamp.ticked() && !ticked) {
      Edits edits = disable(project);
      edits.note("Kage FreeRTOS is no longer ticked in CubeMX, so builds are not protected now.");
      edits.restartBuilds();
      return edits.changes();
    }
    if (!ticked && !kage.enabled()) {
      return new Edits(project.folder()).changes();
    }
    Survey survey = Survey.of(project);
    Edits newTools = new Edits(project.folder());
    Payload.read(tools).copyTo(kage.tools(), newTools);
    boolean current = stamp.matches(survey) && newTools.changes().files().isEmpty();
    return current ? newTools.changes() : enable(survey, Optional.empty());
  }

  /** Undoes {@link #enable}, and removes the Kage configurations' build folders. */
  public static Changes disable(Path folder) throws IOException {
    Project project = Project.find(folder);
    Edits edits = disable(project);
    if (Tick.read(project).isPresent()) {
      edits.note(
          "Kage FreeRTOS is still ticked in CubeMX. Untick it, or the next sync enables Kage.");
    }
    return edits.changes();
  }

  /** The names of the project's configurations, stock and Kage. */
  public static List<String> configurations(Path folder) throws IOException {
    return Flavour.of(Project.find(folder)).configurations();
  }

  public static Build build(Path folder, String configuration) throws IOException {
    Flavour flavour = Flavour.of(Project.find(folder));
    List<String> names = flavour.configurations();
    if (!names.contains(configuration)) {
      throw new Refusal(
          folder + " has no configuration " + configuration + ".",
          names.contains(configuration.replace(KageFolder.PREFIX, ""))
              ? "Run kage enable on it first."
              : "Choose one of " + String.join(", ", names) + ".");
    }
    return flavour.build(configuration);
  }

  /** The compiler of the Kage configurations, once the settings name one. */
  public static Optional<Compiler> compiler(Path folder) throws IOException {
    Project project = Project.find(folder);
    Settings own = SettingsFile.settings(KageFolder.of(project.folder()).settings());
    return Tick.read(project).flatMap(Settings::compiler).or(own::compiler);
  }

  /**
   * Why the link must not go ahead, if the project has changed since the last sync. This is quick.
   *
   * @param folder the one that holds Kage/
   */
  public static Optional<String> stale(Path folder) throws IOException {
    return Stamp.read(folder)
        .changed()
        .map(name -> name + " has changed since Kage last read the project.")
        .map(cause -> cause + " Run kage sync on it, and build again.");
  }

  /**
   * Learns from a failed link how much RAM the project's variables take. The changes record it for
   * the next sync. There are none if the link failed for another reason.
   *
   * @param folder the one that holds Kage/
   * @param messages the linker's
   */
  public static Changes measure(Path folder, String messages) throws IOException {
    Edits edits = new Edits(folder);
    if (messages.contains("overflowed")) {
      Measurement.of(folder).learn(Survey.of(Project.find(folder)), messages, edits);
    }
    return edits.changes();
  }

  /** The CMSIS-Pack, as a file in an existing folder, under the name that CubeMX expects. */
  public Changes pack(Path folder) throws IOException {
    Edits edits = new Edits(folder.toAbsolutePath());
    edits.write(
        folder.toAbsolutePath().resolve(Pack.FILE_NAME), Pack.archive(Payload.read(tools)), false);
    return edits.changes();
  }

  private Changes enable(Survey survey, Optional<Compiler> compiler) throws IOException {
    return new Enabling(survey).changes(Payload.read(tools), compiler, defaultCompiler);
  }

  /** Kage/ goes last, because its stamp is what makes a sync finish an interrupted untick. */
  private static Edits disable(Project project) throws IOException {
    Edits edits = new Edits(project.folder());
    KageFolder kage = KageFolder.of(project.folder());
    Flavour.of(project).unhook(edits);
    new GenerationHook(project).remove(edits);
    kage.remove(SettingsFile.open(kage.settings()).edited(), edits);
    return edits;
  }
}
