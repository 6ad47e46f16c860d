package dev.kage.ide.core;

import java.lang.reflect.Method;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.Status;
import org.osgi.framework.Bundle;

/**
 * The little that is asked of CDT. The calls go by reflection, because CubeIDE's releases span
 * major versions of CDT, in all of which these methods are the same.
 */
public record Cdt(IProject project) {
  private static final String MODEL = "model.CoreModel";
  private static final String PROJECT = "settings.model.ICProjectDescription";
  private static final String CONFIGURATION = "settings.model.ICConfigurationDescription";

  public Optional<String> activeConfiguration() throws CoreException {
    Object active = call(description(false), PROJECT, "getActiveConfiguration");
    return Optional.ofNullable((String) call(active, CONFIGURATION, "getName"));
  }

  public Optional<String> idOf(String configuration) throws CoreException {
    Object found = call(description(false), PROJECT, "getConfigurationByName", configuration);
    return Optional.ofNullable((String) call(found, CONFIGURATION, "getId"));
  }

  /** Does nothing if CDT knows no such configuration, as in a Makefile or CMake project. */
  public void activate(String configuration) throws CoreException {
    Object description = description(true);
    Object found = call(description, PROJECT, "getConfigurationByName", configuration);
    if (found != null) {
      call(description, PROJECT, "setActiveConfiguration", found);
      call(model(), MODEL, "setProjectDescription", project, description);
    }
  }

  private Object description(boolean writable) throws CoreException {
    return call(model(), MODEL, "getProjectDescription", project, writable);
  }

  private static Object model() throws CoreException {
    return call(bundle(), MODEL, "getDefault");
  }

  private static Bundle bundle() {
    return Platform.getBundle("org.eclipse.cdt.core");
  }

  /** A call on null gives null. */
  private static Object call(Object receiver, String type, String name, Object... arguments)
      throws CoreException {
    if (receiver == null) {
      return null;
    }
    try {
      Method method =
          Stream.of(bundle().loadClass("org.eclipse.cdt.core." + type).getMethods())
              .filter(m -> m.getName().equals(name) && m.getParameterCount() == arguments.length)
              .findFirst()
              .orElseThrow(() -> new NoSuchMethodException(name));
      return method.invoke(receiver, arguments);
    } catch (ReflectiveOperationException e) {
      throw new CoreException(
          Status.error("CDT failed in " + name + ". Close the project and open it again.", e));
    }
  }
}
