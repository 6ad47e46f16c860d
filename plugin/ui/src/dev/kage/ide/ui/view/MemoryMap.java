package dev.kage.ide.ui.view;

import dev.kage.workflow.report.Report;
import dev.kage.workflow.report.Report.Kind;
import dev.kage.workflow.report.Report.Memory;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** Draws each memory to scale, with the MPU regions that cover it beneath. */
final class MemoryMap {
  private static final Pattern RANGE = Pattern.compile("(\\p{XDigit}{8})-(\\p{XDigit}{8})");
  private static final int MARGIN = 10;

  private record Span(long start, long end) {}

  private final Report report;
  private final GC gc;
  private final int width;
  private final int line;
  private final Color background;
  private int y = MARGIN;

  private MemoryMap(Report report, GC gc, int width) {
    this.report = report;
    this.gc = gc;
    this.width = width - 2 * MARGIN;
    line = gc.getFontMetrics().getHeight();
    background = gc.getBackground();
  }

  static Control create(Composite parent, Report report) {
    var both = new SashForm(parent, SWT.HORIZONTAL);
    var scroller = new ScrolledComposite(both, SWT.V_SCROLL);
    var canvas = new Canvas(scroller, SWT.DOUBLE_BUFFERED);
    scroller.setContent(canvas);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    canvas.addPaintListener(
        event -> {
          int height = new MemoryMap(report, event.gc, canvas.getSize().x).draw();
          if (height != scroller.getMinHeight()) {
            event.display.asyncExec(
                () -> {
                  if (!scroller.isDisposed()) {
                    scroller.setMinHeight(height);
                  }
                });
          }
        });
    var regions = new Grid(both, "MPU", "Access", "Addresses (higher regions win)");
    for (int number = 0; number < report.mpu().size(); number++) {
      String region = report.mpu().get(number);
      regions.row(number + "", access(region), region.substring(0, region.indexOf(':')));
    }
    regions.row(report.mpu().size() + "", "read and execute", "the code, and nothing else");
    regions.row("top", "no access", "the guard below the running task's stack");
    regions.packed();
    both.setWeights(1, 1);
    return both;
  }

  static String words(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** The colours stay apart for colour-blind eyes, and on a dark theme. */
  private static Color colour(Kind kind) {
    return switch (kind) {
      case TRUSTED_CODE -> new Color(0x00, 0x9e, 0x73);
      case HARDENED_CODE -> new Color(0xd5, 0x5e, 0x00);
      case CONSTANTS -> new Color(0x88, 0x88, 0x88);
      case PADDING -> new Color(0xbb, 0xbb, 0xbb);
      case PROTECTED_DATA -> new Color(0x00, 0x72, 0xb2);
      case SHADOW_STACKS -> new Color(0x56, 0xb4, 0xe9);
      case STACKS -> new Color(0xcc, 0x79, 0xa7);
      case UNTRUSTED_DATA -> new Color(0xe6, 0x9f, 0x00);
    };
  }

  /** Returns the height of the drawing. */
  private int draw() {
    report.memories().forEach(this::bank);
    legend();
    return y;
  }

  private void legend() {
    int x = MARGIN;
    for (Kind kind : Kind.values()) {
      int entry = line + gc.textExtent(words(kind)).x;
      if (x + entry > MARGIN + width) {
        x = MARGIN;
        y += line;
      }
      gc.setBackground(colour(kind));
      gc.fillRectangle(x, y + 3, line - 6, line - 6);
      gc.drawString(words(kind), x + line, y, true);
      x += entry + MARGIN;
    }
    y += line + MARGIN;
  }

  private void bank(Memory memory) {
    String heading = "%s at %08X: %,d of %,d bytes used";
    gc.drawString(
        heading.formatted(memory.name(), memory.start(), memory.used(), memory.size()),
        MARGIN,
        y,
        true);
    y += line + 2;
    for (Report.Area area : memory.areas()) {
      int left = x(memory, area.start());
      gc.setBackground(colour(area.kind()));
      gc.fillRectangle(left, y, Math.max(1, x(memory, area.start() + area.size()) - left), line);
    }
    gc.drawRectangle(MARGIN, y, width, line);
    y += line + 2;
    for (int number = 0; number < report.mpu().size(); number++) {
      String region = report.mpu().get(number);
      List<Span> spans = spans(region, memory);
      spans.forEach(span -> bracket(x(memory, span.start()), x(memory, span.end())));
      if (!spans.isEmpty()) {
        label(
            "MPU " + number + ": " + access(region).split(",")[0],
            x(memory, spans.get(0).start()),
            x(memory, spans.get(spans.size() - 1).end()));
      }
      y += spans.isEmpty() ? 0 : line;
    }
    y += MARGIN;
  }

  private void bracket(int left, int right) {
    int level = y + line / 2;
    gc.drawLine(left, level - 4, left, level + 4);
    gc.drawLine(right, level - 4, right, level + 4);
    gc.drawLine(left, level, right, level);
  }

  /** Beside the region where there is room, and otherwise over its middle. */
  private void label(String words, int left, int right) {
    String text = " " + words + " ";
    int length = gc.textExtent(text).x;
    int beside = right + length < MARGIN + width ? right + 1 : left - length;
    gc.setBackground(background);
    gc.drawString(text, beside >= MARGIN ? beside : (left + right - length) / 2, y, false);
  }

  private static String access(String region) {
    return region.substring(region.indexOf(':') + 1).strip();
  }

  /** The parts of a memory that a region covers. Its description starts with their addresses. */
  private static List<Span> spans(String region, Memory memory) {
    return RANGE
        .matcher(region)
        .results()
        .map(
            range ->
                new Span(
                    Math.max(memory.start(), Long.parseLong(range.group(1), 16)),
                    Math.min(
                        memory.start() + memory.size(), Long.parseLong(range.group(2), 16) + 1)))
        .filter(span -> span.start() < span.end())
        .toList();
  }

  private int x(Memory memory, long address) {
    return MARGIN + (int) ((address - memory.start()) * width / memory.size());
  }
}
