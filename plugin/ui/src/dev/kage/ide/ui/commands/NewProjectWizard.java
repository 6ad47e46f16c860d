package dev.kage.ide.ui.commands;

import dev.kage.ide.core.Installation;
import dev.kage.ide.core.KageProject;
import dev.kage.ide.core.Protection;
import dev.kage.ide.core.Work;
import dev.kage.ide.ui.Ui;
import dev.kage.workflow.create.NewProject;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.INewWizard;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.dialogs.WizardNewProjectCreationPage;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.statushandlers.StatusManager;

/** {@code kage new}, then an import, then {@code kage enable}. */
public final class NewProjectWizard extends Wizard implements INewWizard {
  private IWorkbench workbench;
  private Combo kernel;
  private Button protect;

  private final WizardNewProjectCreationPage page =
      new WizardNewProjectCreationPage("project") {
        @Override
        public void createControl(Composite parent) {
          super.createControl(parent);
          addChoices(new Composite((Composite) getControl(), SWT.NONE));
        }
      };

  @Override
  public void init(IWorkbench owner, IStructuredSelection selection) {
    workbench = owner;
    setWindowTitle("New Kage Project");
    setNeedsProgressMonitor(true);
    page.setTitle("Kage FreeRTOS Project");
    page.setDescription("Create a project for the B-L475E-IOT01A board, which QEMU also runs.");
    addPage(page);
  }

  private void addChoices(Composite choices) {
    GridLayoutFactory.swtDefaults().numColumns(2).applyTo(choices);
    new Label(choices, SWT.NONE).setText("Free&RTOS:");
    kernel = new Combo(choices, SWT.READ_ONLY);
    kernel.add("From my STM32Cube repository, else " + NewProject.KERNELS.get(0));
    NewProject.KERNELS.forEach(kernel::add);
    kernel.select(0);
    protect = new Button(choices, SWT.CHECK);
    protect.setText("&Enable Kage");
    protect.setSelection(true);
    GridDataFactory.swtDefaults().span(2, 1).applyTo(protect);
  }

  @Override
  public boolean performFinish() {
    IProject project = page.getProjectHandle();
    IPath location = page.getLocationPath();
    // The project takes its name from its folder.
    boolean named = !page.useDefaults() && project.getName().equals(location.lastSegment());
    IPath folder = named ? location : location.append(project.getName());
    Optional<String> version = Optional.of(kernel.getText()).filter(NewProject.KERNELS::contains);
    IStatus status = Ui.await(getContainer(), monitor -> create(project, folder, version, monitor));
    page.setErrorMessage(status.matches(IStatus.ERROR) ? status.getMessage() : null);
    if (status.isOK()) {
      if (protect.getSelection()) {
        var protection = new Protection(new KageProject(project));
        Ui.start("Enabling Kage", monitor -> protection.enable(Optional.empty(), monitor));
      }
      openApplication(project);
    }
    return status.isOK();
  }

  private static void create(
      IProject project, IPath folder, Optional<String> kernel, IProgressMonitor monitor)
      throws CoreException {
    SubMonitor steps = SubMonitor.convert(monitor, "Gathering the drivers and FreeRTOS", 2);
    Path path = folder.toFile().toPath();
    Work.interruptibly(steps.split(1), () -> Installation.workflow().create(path, kernel));
    IProjectDescription description =
        project.getWorkspace().loadProjectDescription(folder.append(".project"));
    project.create(description, null);
    project.open(steps.newChild(1));
  }

  private void openApplication(IProject project) {
    try {
      IDE.openEditor(
          workbench.getActiveWorkbenchWindow().getActivePage(), project.getFile("Core/Src/app.c"));
    } catch (PartInitException e) {
      StatusManager.getManager().handle(e, Installation.ID);
    }
  }
}
