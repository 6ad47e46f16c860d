package dev.kage.adapter.layout;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.flow.Node;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A run of calls that are all made from the same kind of frame.
 *
 * @param depth how far SP lies below the function's entry; 0 for a dynamic frame
 * @param landings where control may arrive in place of a return from one of the calls
 */
public record Frame(Node first, Node last, int depth, List<Node> landings) {
  public static final int DEEPEST = 0xffff * 4;

  private static final int ENTRY_BYTES = 12;

  /** A section's part of the core's table. The linker sorts the parts as it does the code. */
  static Section table(List<Frame> frames, Layout layout) {
    int count = frames.stream().mapToInt(frame -> Math.max(1, frame.landings.size())).sum();
    int flags = Section.ALLOC | Section.LINK_ORDER;
    var table =
        new Section(".kage.frames", Section.PROGBITS, flags, 4, new byte[count * ENTRY_BYTES]);
    table.link = layout.section;
    Symbol code = layout.output.symbol(0);
    ByteBuffer out = table.bytes();
    for (Frame frame : frames) {
      int start = layout.start(frame.first.offset);
      int size = layout.end(frame.last.offset + frame.last.size) - start;
      for (int i = 0; i == 0 || i < frame.landings.size(); i++) {
        table.relocations.add(new Relocation(out.position(), Relocation.ABS32, code));

        out.putInt(start).putChar((char) size).putChar((char) (frame.depth / 4));
        out.putInt(
            frame.landings.isEmpty() ? 0 : layout.start(frame.landings.get(i).offset) - start + 1);
      }
    }
    return table;
  }
}
