package dev.kage.workflow;

import dev.kage.adapter.link.LinkStep;
import dev.kage.adapter.link.Verifier;
import dev.kage.generator.Generator;
import dev.kage.generator.change.Changes;
import dev.kage.workflow.tools.Command;
import dev.kage.workflow.tools.Toolbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What GCC's {@code -wrapper} runs, from a project's Kage/tools, in place of the linker. */
public final class LinkWrapper {
  private LinkWrapper() {}

  public static void main(String[] command) {
    try {
      System.exit(link(Toolbox.ofLauncher(), List.of(command)));
    } catch (IOException | RuntimeException failure) {
      System.err.println("kage: error: " + Failures.describe(failure));
      System.exit(1);
    }
  }

  private static int link(Toolbox tools, List<String> command) throws IOException {
    Path kage = tools.home().getParent();
    Path project = kage.getParent();
    var messages = new ByteArrayOutputStream();
    var err =
        new PrintStream(System.err, true) {
          @Override
          public void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            messages.write(bytes, offset, length);
          }
        };
    int status = LinkStep.run(kage.resolve("plan.json"), command, verifier(tools, project), err);
    if (status != 0) {
      Changes lesson = Generator.measure(project, messages.toString());
      lesson.apply();
      lesson.notes().forEach(note -> System.err.println("kage: " + note));
    }
    return status;
  }

  private static Verifier verifier(Toolbox tools, Path project) {
    return (image, name, sarif) -> {
      // Staleness is a verdict like the scanner's, so that it too leaves no image behind.
      Optional<String> stale = Generator.stale(project);
      if (stale.isPresent()) {
        System.err.println("kage: error: " + stale.get());
        return false;
      }
      Command scanner =
          tools.forProject(project).scanner(image, "--quiet", "--name=" + name, "--sarif=" + sarif);
      return scanner.run(System.err, System.err) == 0;
    };
  }
}
