package dev.kage.ide.ui.view;

import dev.kage.generator.Refusal;
import dev.kage.generator.project.Build;
import dev.kage.ide.core.Installation;
import dev.kage.ide.core.KageProject;
import dev.kage.ide.core.Work;
import dev.kage.ide.ui.Selections;
import dev.kage.ide.ui.Ui;
import dev.kage.workflow.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IncrementalProjectBuilder;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.action.Action;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.ui.ISelectionListener;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.part.ViewPart;

/** The report on the selected project's protected image, renewed after each build. */
public final class KageView extends ViewPart {
  private final Job reader = Work.job("Reading the protected image", this::read);
  private final ISelectionListener onSelection = (part, selection) -> followSelection();
  private final IResourceChangeListener onBuild =
      event -> {
        if (event.getBuildKind() != IncrementalProjectBuilder.AUTO_BUILD) {
          reader.schedule();
        }
      };
  private final Action save =
      new Action("Save as HTML...") {
        @Override
        public void run() {
          saveReport();
        }
      };

  private CTabFolder tabs;
  private int lastTab;
  private Report report;
  private volatile Optional<KageProject> project = Optional.empty();

  @Override
  public void createPartControl(Composite parent) {
    tabs = new CTabFolder(parent, SWT.BOTTOM);
    tabs.addListener(SWT.Selection, event -> lastTab = tabs.getSelectionIndex());
    save.setImageDescriptor(
        PlatformUI.getWorkbench()
            .getSharedImages()
            .getImageDescriptor(ISharedImages.IMG_ETOOL_SAVEAS_EDIT));
    getViewSite().getActionBars().getToolBarManager().add(save);
    getSite().getPage().addPostSelectionListener(onSelection);
    ResourcesPlugin.getWorkspace()
        .addResourceChangeListener(onBuild, IResourceChangeEvent.POST_BUILD);
    show("Select a project that uses Kage.", null);
    followSelection();
  }

  @Override
  public void setFocus() {
    tabs.setFocus();
  }

  @Override
  public void dispose() {
    getSite().getPage().removePostSelectionListener(onSelection);
    ResourcesPlugin.getWorkspace().removeResourceChangeListener(onBuild);
    reader.cancel();
    super.dispose();
  }

  private void followSelection() {
    Optional<KageProject> selected = Selections.of(getSite().getPage());
    if (selected.isPresent() && !selected.equals(project)) {
      project = selected;
      show("Reading " + selected.get().name() + "...", null);
      reader.cancel();
      reader.schedule();
    }
  }

  private void read(IProgressMonitor monitor) {
    project.ifPresent(
        kage -> {
          Work reading = progress -> read(kage, progress);
          IStatus status = reading.outcome(monitor);
          if (status.matches(IStatus.ERROR)) {
            Ui.later(() -> show(status.getMessage(), null));
          }
        });
  }

  private void read(KageProject kage, IProgressMonitor monitor) throws IOException, CoreException {
    Build build = kage.currentBuild();
    String name = kage.name() + ", " + build.name();
    if (!Files.exists(build.image())) {
      throw new Refusal(name + " has no image.", "Build it, and mend any errors.");
    }
    Report fresh =
        Work.interruptibly(
            monitor,
            () -> Installation.workflow().report(kage.folder(), Optional.of(build.name())));
    String verdict = fresh.errors() == 0 ? "verified" : "rejected";
    String risks =
        fresh.acceptedRisks().isEmpty()
            ? ""
            : " Accepted risks: " + String.join(", ", fresh.acceptedRisks());
    Ui.later(
        () ->
            show(
                "%s on %s: %s by the scanner.%s".formatted(name, fresh.device(), verdict, risks),
                fresh));
  }

  /** The report is null if there is only the description to show. */
  private void show(String description, Report shown) {
    if (tabs.isDisposed()) {
      return;
    }
    report = shown;
    setContentDescription(description);
    save.setEnabled(shown != null);
    Stream.of(tabs.getItems())
        .forEach(
            tab -> {
              tab.getControl().dispose();
              tab.dispose();
            });
    if (shown != null) {
      new ReportTabs(shown).fill(tabs);
      tabs.setSelection(lastTab);
    }
  }

  private void saveReport() {
    Report saved = report;
    var dialog = new FileDialog(getSite().getShell(), SWT.SAVE);
    dialog.setFileName("kage-report.html");
    dialog.setOverwrite(true);
    String file = dialog.open();
    if (file != null) {
      Ui.start("Saving the report", monitor -> Files.writeString(Path.of(file), saved.html()));
    }
  }
}
