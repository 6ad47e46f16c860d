package dev.kage.ide.core;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.resources.IncrementalProjectBuilder;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;

/**
 * Makes each project {@linkplain Protection#follow follow} its files: around a build, and soon
 * after one of them changes. It is a service component, so that it also runs in a headless build.
 */
public final class Watcher implements IResourceChangeListener {
  private static final Pattern WATCHED =
      Pattern.compile(
          "(?i).*\\.(ioc|ld)|\\.c?project|FreeRTOSConfig\\.h|kage\\.(properties|sarif)|stamp\\.txt");

  /** CubeMX writes many files in a row. */
  private static final long QUIET_MILLISECONDS = 500;

  private static final Set<IProject> PENDING = ConcurrentHashMap.newKeySet();
  private static final Job JOB = Work.job("Checking Kage projects", Watcher::followPending);

  /** Make runs a sync of its own, and the link must find the project as that left it. */
  private static volatile boolean building;

  private IWorkspace workspace;

  /** For when another program may have written files, of which the workspace hears nothing. */
  public static void checkAll() {
    KageProject.all().forEach(kage -> check(kage.project()));
  }

  public void start() {
    JOB.setSystem(true);
    workspace.addResourceChangeListener(
        this,
        IResourceChangeEvent.PRE_BUILD
            | IResourceChangeEvent.POST_BUILD
            | IResourceChangeEvent.POST_CHANGE);
  }

  public void stop() {
    workspace.removeResourceChangeListener(this);
    JOB.cancel();
  }

  @Override
  public void resourceChanged(IResourceChangeEvent event) {
    Work reaction =
        monitor -> {
          if (event.getType() == IResourceChangeEvent.POST_CHANGE) {
            event.getDelta().accept(Watcher::visit);
          } else if (event.getBuildKind() != IncrementalProjectBuilder.AUTO_BUILD) {
            building = event.getType() == IResourceChangeEvent.PRE_BUILD;
            followBuilt(event.getSource(), monitor);
          }
        };
    IStatus status = reaction.outcome(new NullProgressMonitor());
    if (status.matches(IStatus.ERROR)) {
      ILog.of(Watcher.class).log(status);
    }
  }

  private static boolean visit(IResourceDelta delta) {
    IProject project = delta.getResource().getProject();
    boolean changed = delta.getFlags() != IResourceDelta.MARKERS;
    if (project != null && changed && WATCHED.matcher(delta.getResource().getName()).matches()) {
      check(project);
    }
    return true;
  }

  private static void check(IProject project) {
    PENDING.add(project);
    JOB.schedule(QUIET_MILLISECONDS);
  }

  /** The source of a build's event is its project, or the whole workspace. */
  private static void followBuilt(Object source, IProgressMonitor monitor) throws CoreException {
    for (KageProject kage : KageProject.all()) {
      if (source instanceof IWorkspace || kage.project().equals(source)) {
        follow(kage, monitor);
      }
    }
    if (!building && !PENDING.isEmpty()) {
      JOB.schedule(QUIET_MILLISECONDS);
    }
  }

  private static void followPending(IProgressMonitor monitor) throws CoreException {
    PENDING.removeIf(project -> !project.isOpen());
    for (KageProject kage : KageProject.all()) {
      if (!building && PENDING.remove(kage.project())) {
        follow(kage, monitor);
      }
    }
  }

  private static void follow(KageProject kage, IProgressMonitor monitor) throws CoreException {
    if (kage.project().getFile(".cproject").exists()) {
      new Protection(kage).follow(monitor);
    }
  }
}
