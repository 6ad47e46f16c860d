package dev.kage.ide.ui.launch;

import dev.kage.ide.core.KageProject;
import dev.kage.ide.core.launch.Keys;
import dev.kage.ide.ui.Selections;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.AbstractLaunchConfigurationTab;
import org.eclipse.debug.ui.AbstractLaunchConfigurationTabGroup;
import org.eclipse.debug.ui.CommonTab;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.ILaunchConfigurationDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** The settings of a QEMU launch, of which the project is the only one of its own. */
public final class QemuTabs extends AbstractLaunchConfigurationTabGroup {
  @Override
  public void createTabs(ILaunchConfigurationDialog dialog, String mode) {
    setTabs(new MainTab(), new CommonTab());
  }

  private static final class MainTab extends AbstractLaunchConfigurationTab {
    private Combo project;

    @Override
    public String getName() {
      return "Main";
    }

    @Override
    public void createControl(Composite parent) {
      var tab = new Composite(parent, SWT.NONE);
      GridLayoutFactory.swtDefaults().numColumns(2).applyTo(tab);
      new Label(tab, SWT.NONE).setText("&Project:");
      project = new Combo(tab, SWT.DROP_DOWN);
      GridDataFactory.fillDefaults().grab(true, false).applyTo(project);
      KageProject.all().stream()
          .filter(KageProject::enabled)
          .map(KageProject::name)
          .forEach(project::add);
      project.addListener(SWT.Modify, event -> updateLaunchConfigurationDialog());
      setControl(tab);
    }

    @Override
    public void setDefaults(ILaunchConfigurationWorkingCopy launch) {
      Selections.ofElement(DebugUITools.getSelectedResource())
          .ifPresent(kage -> launch.setAttribute(Keys.PROJECT, kage.name()));
    }

    @Override
    public void initializeFrom(ILaunchConfiguration launch) {
      try {
        project.setText(launch.getAttribute(Keys.PROJECT, ""));
      } catch (CoreException unreadable) {
        setErrorMessage(unreadable.getMessage());
      }
    }

    @Override
    public void performApply(ILaunchConfigurationWorkingCopy launch) {
      launch.setAttribute(Keys.PROJECT, project.getText());
    }

    @Override
    public boolean isValid(ILaunchConfiguration launch) {
      boolean valid = project.indexOf(project.getText()) >= 0;
      setErrorMessage(valid ? null : "Choose an open project in which Kage is enabled.");
      return valid;
    }
  }
}
