package dev.kage.ide.tests;

import static org.junit.jupiter.api.Assertions.fail;

import dev.kage.ide.core.Work;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;

/** The running workbench, as the tests' thread reaches it. */
final class Ide {
  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("kage.patience", 120));

  interface Action {
    void run() throws Exception;
  }

  private Ide() {}

  static void prepare() {
    act(
        () -> {
          PlatformUI.getWorkbench().showPerspective("org.eclipse.cdt.ui.CPerspective", window());
          page().hideView(page().findViewReference(IPageLayout.ID_OUTLINE));
          window().getShell().setBounds(0, 0, 1200, 800);
        });
  }

  static IWorkbenchWindow window() {
    return PlatformUI.getWorkbench().getWorkbenchWindows()[0];
  }

  static IWorkbenchPage page() {
    return window().getActivePage();
  }

  static <T> T ask(Callable<T> question) {
    var task = new FutureTask<>(question);
    Display.getDefault().asyncExec(task);
    try {
      return task.get();
    } catch (ExecutionException | InterruptedException e) {
      return fail(e);
    }
  }

  static void act(Action action) {
    ask(
        () -> {
          action.run();
          return null;
        });
  }

  /** For what opens a modal dialog, and so does not return. */
  static void post(Action action) {
    Display.getDefault()
        .asyncExec(
            () -> {
              try {
                action.run();
              } catch (Exception e) {
                fail(e);
              }
            });
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      if (Instant.now().isAfter(deadline)) {
        fail("Waited in vain for " + what);
      }
      Thread.sleep(50);
    }
  }

  /** Until Kage has reacted to all that has happened. */
  static void settle() throws Exception {
    act(() -> {});
    Job.getJobManager().join(ResourcesPlugin.FAMILY_MANUAL_BUILD, null);
    await("Kage's jobs", () -> Job.getJobManager().find(Work.FAMILY).length == 0);
    act(() -> {});
  }

  static void screenshot(String name) {
    screenshot(name, () -> Display.getDefault().getBounds());
  }

  /** Only if {@code kage.screenshots} names a folder. */
  static void screenshot(String name, Callable<Rectangle> area) {
    String folder = System.getProperty("kage.screenshots", "");
    if (folder.isEmpty()) {
      return;
    }
    LockSupport.parkNanos(Duration.ofMillis(1200).toNanos());
    act(
        () -> {
          Rectangle bounds = area.call();
          var image = new Image(Display.getDefault(), bounds.width, bounds.height);
          var screen = new GC(Display.getDefault());
          screen.copyArea(image, bounds.x, bounds.y);
          var loader = new ImageLoader();
          loader.data = new ImageData[] {image.getImageData()};
          loader.save(folder + "/" + name + ".png", SWT.IMAGE_PNG);
          screen.dispose();
          image.dispose();
        });
  }
}
