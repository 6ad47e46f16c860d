package dev.kage.ide.core.launch;

import dev.kage.generator.Refusal;
import dev.kage.generator.project.Project;
import dev.kage.ide.core.KageProject;
import dev.kage.workflow.create.NewProject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationType;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;

/**
 * The launch configurations that Kage makes for a project. They are kept in the workspace, and the
 * user's own are never changed.
 */
public record Launches(KageProject kage) {

  public void create() throws IOException, CoreException {
    forBoard();
    if (Project.find(kage.folder()).ioc().part().startsWith(NewProject.CHIP)) {
      forQemu();
    }
  }

  public void delete() throws CoreException {
    for (ILaunchConfiguration launch : made()) {
      launch.delete();
    }
  }

  public List<ILaunchConfiguration> made() throws CoreException {
    return ofProject(true);
  }

  /** One for each of the user's own launches, derived now unless it was before. */
  public List<ILaunchConfiguration> forBoard() throws IOException, CoreException {
    var launches = new ArrayList<ILaunchConfiguration>();
    var origins = new ArrayList<String>();
    for (ILaunchConfiguration launch : made()) {
      if (launch.hasAttribute(Keys.PROGRAM)) {
        launches.add(launch);
        origins.add(launch.getAttribute(Keys.ORIGIN, ""));
      }
    }
    for (ILaunchConfiguration own : ofProject(false)) {
      if (own.hasAttribute(Keys.PROGRAM) && !origins.contains(own.getName())) {
        ILaunchConfigurationWorkingCopy copy = own.copy(freeName(own.getName() + " with Kage"));
        copy.setContainer(null);
        copy.setAttribute(Keys.ORIGIN, own.getName());
        String[] path = ("/" + own.getAttribute(Keys.PROGRAM, "")).split("[/\\\\]", -1);
        new GdbLaunch(kage, copy).load(kage.protectedBuild(path[path.length - 2]));
        launches.add(copy.doSave());
      }
    }
    return launches;
  }

  /** For a project that has no launch yet, and whose user will now check the probe's settings. */
  public ILaunchConfiguration newForStLink() throws IOException, CoreException {
    ILaunchConfigurationWorkingCopy launch = blank(Keys.ST_TYPE, kage.name() + " with Kage");
    new GdbLaunch(kage, launch).throughStLink().load(kage.currentBuild());
    return launch.doSave();
  }

  public ILaunchConfiguration forQemu() throws CoreException {
    for (ILaunchConfiguration launch : made()) {
      if (launch.getType().getIdentifier().equals(Keys.QEMU_TYPE)) {
        return launch;
      }
    }
    return blank(Keys.QEMU_TYPE, kage.name() + " in QEMU").doSave();
  }

  ILaunchConfigurationWorkingCopy blank(String typeId, String name) throws CoreException {
    ILaunchConfigurationType type = manager().getLaunchConfigurationType(typeId);
    if (type == null) {
      throw new Refusal(
          "This IDE has no launch type " + typeId + ".",
          "Use STM32CubeIDE, or install CDT's GDB Hardware Debugging and make a launch with it.");
    }
    ILaunchConfigurationWorkingCopy launch = type.newInstance(null, freeName(name));
    launch.setAttribute(Keys.PROJECT, kage.name());
    launch.setAttribute(Keys.ORIGIN, "");
    launch.setMappedResources(new IResource[] {kage.project()});
    return launch;
  }

  private List<ILaunchConfiguration> ofProject(boolean made) throws CoreException {
    var launches = new ArrayList<ILaunchConfiguration>();
    for (ILaunchConfiguration launch : manager().getLaunchConfigurations()) {
      if (belongs(launch) && launch.hasAttribute(Keys.ORIGIN) == made) {
        launches.add(launch);
      }
    }
    return launches;
  }

  /** A launch that can't be read, because its type is not installed, belongs to no project. */
  private boolean belongs(ILaunchConfiguration launch) {
    try {
      return launch.getAttribute(Keys.PROJECT, "").equals(kage.name());
    } catch (CoreException unreadable) {
      return false;
    }
  }

  private static String freeName(String name) {
    return manager().generateLaunchConfigurationName(name);
  }

  private static ILaunchManager manager() {
    return DebugPlugin.getDefault().getLaunchManager();
  }
}
