package dev.kage.ide.tests;

import java.io.PrintWriter;
import java.util.stream.Stream;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs the classes that {@code kage.tests} names, and then closes the workbench. Tests have a
 * thread of their own, so that they can work a modal dialog as a user does.
 */
public final class Runner implements IStartup, TestExecutionListener {
  @Override
  public void earlyStartup() {
    if (System.getProperty("kage.tests") != null) {
      var thread = new Thread(this::run, "Tests");
      thread.setContextClassLoader(Runner.class.getClassLoader());
      thread.start();
    }
  }

  private void run() {
    try {
      var request = LauncherDiscoveryRequestBuilder.request();
      Stream.of(System.getProperty("kage.tests").split(","))
          .map(name -> DiscoverySelectors.selectClass(Runner.class.getPackageName() + "." + name))
          .forEach(request::selectors);
      request.configurationParameter(
          "junit.jupiter.testmethod.order.default",
          "org.junit.jupiter.api.MethodOrderer$OrderAnnotation");
      var engine = LauncherConfig.builder().enableTestEngineAutoRegistration(false);
      Ide.prepare();
      LauncherFactory.create(engine.addTestEngines(new JupiterTestEngine()).build())
          .execute(request.build(), this);
      System.out.println("tests: finished");
    } finally {
      Ide.post(PlatformUI.getWorkbench()::close);
    }
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (test.isTest() || result.getThrowable().isPresent()) {
      System.out.println("tests: " + result.getStatus() + " " + test.getDisplayName());
    }
    result
        .getThrowable()
        .ifPresent(
            failure -> {
              failure.printStackTrace(new PrintWriter(System.out, true));
              Ide.screenshot("failed-" + test.getDisplayName().replaceAll("\\W", ""));
              Window.closeDialogs();
            });
  }
}
