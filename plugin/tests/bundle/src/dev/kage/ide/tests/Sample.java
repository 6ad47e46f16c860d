package dev.kage.ide.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.ide.core.Cdt;
import dev.kage.ide.core.KageProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.eclipse.cdt.core.model.CoreModel;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IncrementalProjectBuilder;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.navigator.CommonNavigator;
import org.eclipse.ui.navigator.CommonViewer;

/** A project in the tests' workspace. */
record Sample(IProject project) {
  /** The sample that FirstStepsTest imports and protects, and on which later tests build. */
  static final Sample DOORLOCK = named("doorlock");

  static final String APP = "Core/Src/app.c";

  static Sample named(String name) {
    return new Sample(ResourcesPlugin.getWorkspace().getRoot().getProject(name));
  }

  KageProject kage() {
    return new KageProject(project);
  }

  Path path(String name) {
    return kage().folder().resolve(name);
  }

  String read(String name) throws IOException {
    return Files.readString(path(name));
  }

  /** As an editor in the workbench saves. */
  void replace(String name, String old, String text) throws Exception {
    assertTrue(read(name).contains(old), old);
    Files.writeString(path(name), read(name).replace(old, text));
    project.getFile(name).refreshLocal(IResource.DEPTH_ZERO, null);
  }

  /** As a separate CubeMX writes, after which the user comes back to the workbench. */
  void saveInCubeMx(String ioc) throws Exception {
    Files.writeString(path(project.getName() + ".ioc"), ioc);
    Ide.act(
        () -> {
          Window.main().shell().notifyListeners(SWT.Deactivate, null);
          Window.main().shell().notifyListeners(SWT.Activate, null);
        });
    Ide.settle();
  }

  int lineOf(String name, String text) throws IOException {
    String source = read(name);
    return source.substring(0, source.indexOf(text)).split("\n", -1).length;
  }

  /** A checksum of each file, but those in which Eclipse keeps its own settings. */
  Map<String, Long> files() throws IOException {
    Map<String, Long> sums = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(path(""))) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        var sum = new CRC32();
        sum.update(Files.readAllBytes(file));
        sums.put(path("").relativize(file).toString(), sum.getValue());
      }
    }
    sums.keySet().removeIf(name -> name.startsWith(".settings"));
    return sums;
  }

  List<String> configurations() {
    return Stream.of(
            CoreModel.getDefault().getProjectDescription(project, false).getConfigurations())
        .map(configuration -> configuration.getName())
        .toList();
  }

  String active() throws CoreException {
    return new Cdt(project).activeConfiguration().orElseThrow();
  }

  static CommonViewer reveal(IResource resource) {
    return Ide.ask(
        () -> {
          var explorer = (CommonNavigator) Ide.page().showView(IPageLayout.ID_PROJECT_EXPLORER);
          explorer.selectReveal(new StructuredSelection(resource));
          return explorer.getCommonViewer();
        });
  }

  /** Chooses from the Kage menu of the project's context menu. */
  void choose(String label) {
    CommonViewer explorer = reveal(project);
    MenuItem item =
        Ide.ask(() -> item(item(explorer.getTree().getMenu(), "Kage").getMenu(), label));
    Ide.post(() -> item.notifyListeners(SWT.Selection, null));
  }

  private static MenuItem item(Menu menu, String label) {
    menu.notifyListeners(SWT.Show, null);
    return Stream.of(menu.getItems())
        .filter(item -> item.getText().replace("&", "").equals(label))
        .findAny()
        .orElseThrow(() -> new AssertionError(label + " is not in " + List.of(menu.getItems())));
  }

  void build() throws Exception {
    project.build(IncrementalProjectBuilder.INCREMENTAL_BUILD, null);
    Ide.settle();
  }

  void buildCleanly() throws Exception {
    build();
    int worst = project.findMaxProblemSeverity(IMarker.PROBLEM, true, IResource.DEPTH_INFINITE);
    assertTrue(worst < IMarker.SEVERITY_ERROR, messages(IMarker.PROBLEM).toString());
  }

  List<IMarker> markers(String type) throws CoreException {
    return List.of(project.findMarkers(type, true, IResource.DEPTH_INFINITE));
  }

  List<String> messages(String type) throws CoreException {
    return markers(type).stream().map(marker -> marker.getAttribute(IMarker.MESSAGE, "")).toList();
  }
}
