package dev.kage.generator;

import dev.kage.generator.flavour.Flavour;
import dev.kage.generator.flavour.KageFolder;
import dev.kage.generator.flavour.Middleware;
import dev.kage.generator.pack.Tick;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.plan.PlanRequest;
import dev.kage.generator.plan.Planner;
import dev.kage.generator.project.FreeRtos;
import dev.kage.generator.project.Project;
import dev.kage.generator.project.ProjectFiles;
import dev.kage.generator.project.Stock;
import dev.kage.generator.project.UserRegions;
import dev.kage.generator.settings.Setting;
import dev.kage.generator.settings.Settings;
import dev.kage.generator.settings.SettingsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * All that is read from a project in order to protect it.
 *
 * @param own the settings in Kage/kage.properties
 * @param tick those in the .ioc file, if the pack is ticked
 */
record Survey(
    Project project,
    Flavour flavour,
    Stock stock,
    FreeRtos kernel,
    Settings own,
    Optional<Settings> tick) {

  static Survey of(Project project) throws IOException {
    project.device(); // no other fault matters on a chip that can't be protected
    Flavour flavour = Flavour.of(project);
    Stock stock = flavour.stock();
    return new Survey(
        project,
        flavour,
        stock,
        FreeRtos.read(project, stock),
        SettingsFile.settings(KageFolder.of(project.folder()).settings()),
        Tick.read(project));
  }

  Settings settings() {
    return tick.map(own::overriddenBy).orElse(own);
  }

  /** The files on which the plan and the Kage configurations depend. */
  List<Path> inputs() {
    List<Path> inputs = new ArrayList<>(stock.buildFiles());
    inputs.addAll(kernel.headers());
    inputs.addAll(
        List.of(
            project.ioc().path(),
            stock.linkerScript(),
            KageFolder.of(project.folder()).settings()));
    inputs.addAll(List.of(project.ownDevice(), Measurement.of(project.folder()).file()));
    return inputs;
  }

  Plan plan(Middleware middleware) throws IOException {
    return plan(middleware, Measurement.of(project.folder()).read());
  }

  Plan plan(Middleware middleware, PlanRequest.Measured measured) throws IOException {
    Settings settings = settings();
    Path script = stock.linkerScript();
    return Planner.plan(
        new PlanRequest(
            project.device(),
            new PlanRequest.Script(project.relative(script), ProjectFiles.text(script)),
            kernel.rtos(),
            measured,
            project.ioc().peripherals(project.core()),
            UserRegions.read(project.ioc(), project.device().cpu()),
            new PlanRequest.Trust(
                middleware.trusted(),
                middleware.kernel(),
                settings.list(Setting.TRUSTED_FILES).stream().map(this::trustedFile).toList(),
                settings.list(Setting.TRUSTED_HANDLERS)),
            settings.choices()));
  }

  private String trustedFile(String name) {
    Path file = ProjectFiles.resolve(project.folder(), name.replace('\\', '/'));
    if (!Files.isRegularFile(file)) {
      throw new Refusal(
          "The setting trustedFiles names " + name + ", which does not exist.",
          "Give each path relative to " + project.folder() + ".");
    }
    return project.relative(file);
  }
}
