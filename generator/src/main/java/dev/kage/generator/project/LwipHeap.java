package dev.kage.generator.project;

import dev.kage.generator.device.Range;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** CubeMX can give lwIP's heap a fixed address, of which the linker script knows nothing. */
public record LwipHeap(Optional<Path> options) {
  private static final int DEFAULT_SIZE = 1600;

  /** The heap's own headers, rounded up. */
  private static final int OVERHEAD = 64;

  public static LwipHeap of(Stock stock) {
    return new LwipHeap(stock.headers("lwipopts.h").findFirst());
  }

  /** Empty if the heap is an ordinary array, or the project has none. */
  public List<Range> fixed() throws IOException {
    Macros macros = Macros.of(Map.of(), options.isEmpty() ? "" : ProjectFiles.text(options.get()));
    long size = macros.value("MEM_SIZE").orElse(DEFAULT_SIZE) + OVERHEAD;
    return macros.value("LWIP_RAM_HEAP_POINTER").stream()
        .mapToObj(start -> new Range("lwIP's heap", start, size))
        .toList();
  }
}
