package dev.kage.generator;

import dev.kage.generator.change.Changes;
import dev.kage.generator.change.Edits;
import dev.kage.generator.flavour.Flavour.Protection;
import dev.kage.generator.flavour.KageFolder;
import dev.kage.generator.flavour.Middleware;
import dev.kage.generator.flavour.Payload;
import dev.kage.generator.pack.GenerationHook;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.project.Compiler;
import dev.kage.generator.render.Renderer;
import dev.kage.generator.settings.Setting;
import dev.kage.generator.settings.Settings;
import dev.kage.generator.settings.SettingsFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Works out every file of a protected project. The order matters if the writing is cut short: the
 * settings come first, to mark Kage/ as Kage's; stock builds learn to ignore that folder before it
 * holds a source; and the stamp, without which nothing links, comes last.
 */
final class Enabling {
  private final Survey survey;
  private final KageFolder kage;
  private final Edits edits;

  Enabling(Survey survey) {
    this.survey = survey;
    Path folder = survey.project().folder();
    kage = KageFolder.of(folder);
    edits = new Edits(folder);
  }

  Changes changes(Payload tools, Optional<Compiler> asked, Compiler fallback) throws IOException {
    kage.requireOwn();
    Middleware middleware = Middleware.bundled();
    Plan plan = survey.plan(middleware);
    Compiler compiler = asked.or(survey.settings()::compiler).orElse(fallback);

    writeSettings(compiler);
    List<Path> replaced = middleware.replaced(survey.kernel());
    survey
        .flavour()
        .hook(
            new Protection(middleware, compiler, survey.stock(), replaced, survey.inputs()), edits);
    // The launchers need their own line ends, and many a global rule ignores jars and libraries.
    edits.write(kage.path().resolve(".gitattributes"), "* -text\n");
    edits.write(kage.path().resolve(".gitignore"), "!*\n__pycache__/\n/local.properties\n");
    Measurement.of(survey.project().folder()).create(edits);
    tools.copyTo(kage.tools(), edits);
    middleware.payload().copyTo(kage.middleware(), edits);
    for (Map.Entry<String, String> file : new TreeMap<>(Renderer.files(plan)).entrySet()) {
      edits.write(kage.path().resolve(file.getKey()), file.getValue());
    }
    if (survey.tick().isPresent()) {
      new GenerationHook(survey.project()).add(edits);
    }

    List<Path> stamped = new ArrayList<>(survey.inputs());
    edits.written().stream().filter(file -> !file.startsWith(kage.tools())).forEach(stamped::add);
    Stamp.write(survey, stamped, edits);
    plan.warnings().forEach(edits::note);
    return edits.changes();
  }

  /** Records the compiler, so that all machines use the same, and gives each setting one home. */
  private void writeSettings(Compiler compiler) throws IOException {
    Settings inIoc = survey.tick().orElse(Settings.NONE);
    Path ioc = survey.project().ioc().path();
    if (inIoc.compiler().filter(set -> set != compiler).isPresent()) {
      throw new Refusal(
          ioc + " sets the compiler to " + inIoc.compiler().get() + ".",
          "Change it in CubeMX, among the parameters of Kage FreeRTOS.");
    }
    SettingsFile file = SettingsFile.open(kage.settings());
    if (inIoc.compiler().isEmpty() && !survey.own().compiler().equals(Optional.of(compiler))) {
      file = file.with(compiler);
    }
    for (Setting setting : Setting.values()) {
      if (inIoc.values().containsKey(setting) && survey.own().values().containsKey(setting)) {
        file = file.without(setting);
        edits.note(
            "%s sets %s, so its line in %s is now a comment."
                .formatted(ioc, setting.key(), kage.settings()));
      }
    }
    edits.write(kage.settings(), file.bytes(), false);
  }
}
