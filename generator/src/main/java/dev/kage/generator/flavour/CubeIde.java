package dev.kage.generator.flavour;

import dev.kage.generator.Refusal;
import dev.kage.generator.change.Edits;
import dev.kage.generator.project.Build;
import dev.kage.generator.project.Configuration;
import dev.kage.generator.project.EclipseProject;
import dev.kage.generator.project.Element;
import dev.kage.generator.project.Project;
import dev.kage.generator.project.Stock;
import dev.kage.generator.project.XmlFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** An STM32CubeIDE project. Each stock configuration gets a protected {@link Twin} beside it. */
final class CubeIde implements Flavour {
  private final Project project;
  private final EclipseProject eclipse;
  private final XmlFile cproject;
  private final List<Configuration> all;

  CubeIde(Project project) throws IOException {
    this.project = project;
    eclipse = EclipseProject.read(project.folder());
    cproject = XmlFile.read(project.toolchain().buildFile(project.folder()));
    all = Configuration.of(cproject);
  }

  @Override
  public Stock stock() throws IOException {
    return commands(primary())
        .stock(List.of(cproject.path(), project.folder().resolve(".project")));
  }

  @Override
  public List<String> configurations() {
    return all.stream().map(Configuration::name).toList();
  }

  @Override
  public Build build(String name) throws IOException {
    return commands(all.get(configurations().indexOf(name))).build();
  }

  @Override
  public void hook(Protection protection, Edits edits) throws IOException {
    List<Element> twins = new ArrayList<>();
    List<String> skipped = new ArrayList<>();
    for (Configuration stock : stockConfigurations()) {
      if (configurations().contains(KageFolder.PREFIX + stock.name())) {
        requireGenerated(KageFolder.PREFIX + stock.name());
      }
      if (commands(stock).script().equals(protection.stock().linkerScript())) {
        twins.add(new Twin(eclipse, stock, protection).element());
      } else {
        skipped.add(stock.name());
      }
    }
    if (save(CprojectEdit.hook(cproject, twins), edits) && !skipped.isEmpty()) {
      edits.note(
          "%s got no Kage configuration: the plan is made for the linker script of %s."
              .formatted(String.join(" and ", skipped), primary().name()));
    }
  }

  @Override
  public void unhook(Edits edits) throws IOException {
    all.stream()
        .filter(configuration -> Twin.generated(configuration.element()))
        .forEach(configuration -> edits.delete(project.folder().resolve(configuration.name())));
    save(CprojectEdit.unhook(cproject), edits);
  }

  private boolean save(String text, Edits edits) throws IOException {
    edits.write(cproject.path(), text);
    boolean changed = !text.equals(cproject.text());
    if (changed) {
      edits.restartBuilds();
    }
    return changed;
  }

  private void requireGenerated(String name) {
    if (!Twin.generated(all.get(configurations().indexOf(name)).element())) {
      throw new Refusal(
          cproject.path() + " has a configuration " + name + " that Kage did not make.",
          "Rename or delete it, so that the name stands for a protected build.");
    }
  }

  private List<Configuration> stockConfigurations() {
    return all.stream().filter(configuration -> !Twin.protects(configuration)).toList();
  }

  /** The configuration from which the plan is made. */
  private Configuration primary() {
    List<Configuration> stock = stockConfigurations();
    if (stock.isEmpty()) {
      throw new Refusal(
          cproject.path() + " has only Kage configurations, which are copies of the stock ones.",
          "Restore Debug or Release.");
    }
    return stock.stream().filter(c -> c.name().equals("Debug")).findFirst().orElse(stock.get(0));
  }

  private ManagedCommands commands(Configuration configuration) throws IOException {
    return new ManagedCommands(eclipse, configuration, project.device().cpu());
  }
}
