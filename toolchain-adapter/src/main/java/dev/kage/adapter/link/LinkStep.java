package dev.kage.adapter.link;

import dev.kage.adapter.harden.Routine;
import dev.kage.adapter.program.Plan;
import dev.kage.adapter.program.Refusal;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The one way to a protected image: resolve, harden, link under another name, verify, and only then
 * rename. Whatever fails, no older image is left under the name that gets flashed.
 */
public final class LinkStep {
  private static final String REPORT = "kage.sarif";

  private final LinkCommand command;
  private final Path sarif;
  private final PrintStream err;

  private LinkStep(LinkCommand command, PrintStream err) {
    this.command = command;
    this.err = err;
    sarif = command.image().resolveSibling(REPORT);
  }

  /**
   * Stands in for a command that GCC hands to its {@code -wrapper}.
   *
   * @return the exit status
   */
  public static int run(Path plan, List<String> command, Verifier verifier, PrintStream err)
      throws IOException {
    try {
      if (!LinkCommand.isLink(command)) {
        return new ProcessBuilder(command).inheritIO().start().waitFor();
      }
      return new LinkStep(LinkCommand.parse(command), err).link(plan, verifier) ? 0 : 1;
    } catch (InterruptedException e) {
      throw (IOException) new InterruptedIOException().initCause(e);
    }
  }

  private boolean link(Path planFile, Verifier verifier) throws IOException, InterruptedException {
    Files.deleteIfExists(command.image());
    Files.deleteIfExists(sarif);
    try (WorkFolder work = WorkFolder.beside(command.image())) {
      Plan plan = Plan.read(planFile);
      List<String> roots = new ArrayList<>(symbols(0));
      for (Routine routine : Routine.values()) {
        roots.add("--undefined=" + routine.symbol());
      }
      Optional<Resolution> resolution = Resolution.of(command, roots, work);
      if (resolution.isEmpty()) {
        err.print(work.messages());
        return false;
      }
      Protection protection = Protection.apply(resolution.get(), command.aliases(), plan);
      if (!protection.errors().isEmpty()) {
        return report(protection.errors());
      }

      Path linked = work.path().resolve(command.image().getFileName());
      List<String> arguments = new ArrayList<>(symbols(protection.label()));
      arguments.addAll(command.replacing(resolution.get().files, work.write(protection.inputs())));
      // Without the option, the linker warns of any mix of clang's objects and GCC's.
      arguments.addAll(List.of("-z", "noexecstack", "-o", linked.toString()));
      ProcessBuilder linker = command.process(arguments, work.path()).inheritIO();
      int status = linker.redirectError(work.log().toFile()).start().waitFor();
      err.print(work.messages());
      if (status != 0 || !verifier.accepts(linked, command.image(), sarif)) {
        return false;
      }
      Files.move(linked, command.image());
      return true;
    } catch (Refusal refusal) {
      return report(List.of(Diagnostic.of(refusal, command.image())));
    }
  }

  /** The generated linker script refuses to link without the first. */
  private static List<String> symbols(int label) {
    return List.of(
        "--defsym=__kage_hardened=1", "--defsym=__kage_label=0x" + Integer.toHexString(label));
  }

  private boolean report(List<Diagnostic> errors) throws IOException {
    errors.forEach(error -> err.println(error.text()));
    Files.writeString(sarif, Diagnostic.sarif(errors));
    return false;
  }
}
