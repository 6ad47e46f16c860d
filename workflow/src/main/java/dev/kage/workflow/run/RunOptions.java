package dev.kage.workflow.run;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How to run an image.
 *
 * @param gdbPort a local port on which QEMU waits for GDB before the first instruction; 0 picks one
 * @param onListening receives {@code host:port} once GDB can connect
 */
public record RunOptions(
    Optional<Duration> limit, Optional<Integer> gdbPort, Consumer<String> onListening) {}
