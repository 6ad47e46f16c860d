package dev.kage.workflow.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.kage.generator.Refusal;
import dev.kage.workflow.create.NewProject;
import dev.kage.workflow.tools.Pump;
import dev.kage.workflow.tools.Tool;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One run of an image in QEMU, with the board's USART1 as its console. */
public final class Emulator {
  /** Time advances 16 ns an instruction and skips sleep, whatever else the host is doing. */
  private static final String OPTIONS =
      "-machine "
          + NewProject.BOARD
          + " -icount shift=4,sleep=off -nodefaults -display none -serial stdio -no-reboot"
          + " -semihosting-config enable=on,target=native -trace stm32l4x5_usart_write";

  /** The value of the core's {@code kage_emulator} that lets it report by semihosting. */
  private static final String EMULATOR_MARK = "0x554d4551";

  /** A violation hook or fault handler may spin, as it would on a board. */
  private static final Duration HOOK_TIME = Duration.ofSeconds(1);

  private static final String GDB_SOCKET =
      "socket,id=gdb,host=127.0.0.1,server=on,nodelay=on,port=";
  private static final Pattern LISTENING =
      Pattern.compile("waiting for connection on: .*tcp:([\\d.:]+)");
  private static final Pattern CR1_WRITE = Pattern.compile("Write <0x0> <- 0x(\\p{XDigit}+)");
  private static final int RECEIVER_ON = 0b101;

  private final Image image;
  private final InputStream input;
  private final RunOptions options;
  private final Process qemu;
  private final AtomicBoolean killed = new AtomicBoolean();
  private final List<String> complaints = new ArrayList<>();
  private Optional<Violation> violation = Optional.empty();
  private boolean receiving;

  private Emulator(Image image, InputStream input, RunOptions options) throws IOException {
    this.image = image;
    this.input = input;
    this.options = options;
    var words = new ArrayList<>(List.of(image.toolbox().require(Tool.QEMU).toString()));
    words.addAll(List.of(OPTIONS.split(" ")));
    words.addAll(List.of("-kernel", image.file().toString()));
    image
        .addressOf("kage_emulator")
        .map(address -> "loader,data-len=4,data=" + EMULATOR_MARK + ",addr=" + address)
        .ifPresent(device -> words.addAll(List.of("-device", device)));
    options
        .gdbPort()
        .ifPresent(
            port ->
                words.addAll(List.of("-S", "-chardev", GDB_SOCKET + port, "-gdb", "chardev:gdb")));
    qemu = image.toolbox().command(image.project(), words).builder().start();
  }

  public static Outcome run(Image image, InputStream input, OutputStream output, RunOptions options)
      throws IOException {
    var emulator = new Emulator(image, input, options);
    var cleanUp = new Thread(emulator::kill);
    Runtime.getRuntime().addShutdownHook(cleanUp);
    try {
      options.limit().ifPresent(emulator::killAfter);
      CompletableFuture<Void> console = Pump.start(emulator.qemu.getInputStream(), output);
      emulator.listen();
      console.join();
      return emulator.outcome();
    } finally {
      emulator.kill();
      forget(cleanUp);
    }
  }

  private static void forget(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The user pressed Ctrl-C, and the hook is what ended the run.
    }
  }

  /** QEMU's error stream carries the UART's trace, the core's report and QEMU's own messages. */
  private void listen() throws IOException {
    BufferedReader messages = qemu.errorReader(UTF_8);
    for (String line = messages.readLine(); line != null; line = messages.readLine()) {
      Matcher listening = LISTENING.matcher(line);
      if (line.contains("stm32l4x5_usart_write")) {
        startInputIfReceiving(line);
      } else if (listening.find()) {
        options.onListening().accept(listening.group(1));
      } else if (violation.isEmpty()) {
        violation = Violation.parse(line);
        if (violation.isPresent() && options.gdbPort().isEmpty()) {
          killAfter(HOOK_TIME);
        }
        if (line.startsWith("qemu") && !line.contains("warning")) {
          complaints.add(line);
        }
      }
    }
  }

  /** The UART drops what arrives before the program has turned its receiver on. */
  private void startInputIfReceiving(String trace) {
    Matcher write = CR1_WRITE.matcher(trace);
    if (!receiving
        && write.find()
        && (Long.parseLong(write.group(1), 16) & RECEIVER_ON) == RECEIVER_ON) {
      receiving = true;
      Pump.start(input, qemu.getOutputStream());
    }
  }

  private Outcome outcome() throws IOException {
    int status = qemu.onExit().join().exitValue();
    if (violation.isPresent()) {
      return new Outcome.Stopped(violation.get().describe(image));
    }
    if (killed.get()) {
      return new Outcome.TimedOut();
    }
    if (complaints.stream().anyMatch(line -> line.contains("Lockup"))) {
      return new Outcome.LockedUp();
    }
    if (status != 0 && !complaints.isEmpty()) {
      throw new Refusal("QEMU failed: " + complaints.get(0) + ".", "Run `kage doctor`.");
    }
    return new Outcome.Exited(status);
  }

  private void killAfter(Duration delay) {
    CompletableFuture.delayedExecutor(delay.toMillis(), MILLISECONDS).execute(this::kill);
  }

  /** By its handle, since Process.destroy would close the pipes with output still in them. */
  private void kill() {
    killed.set(true);
    qemu.toHandle().destroyForcibly();
  }
}
