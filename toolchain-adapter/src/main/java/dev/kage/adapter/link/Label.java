package dev.kage.adapter.link;

import dev.kage.adapter.elf.Section;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Refusal;
import java.util.BitSet;
import java.util.List;

/** Chooses the word that marks where function pointers may lead. */
final class Label {
  /** Its halfword is an undefined instruction, so code seldom holds it. */
  private static final int PREFERRED = 0xde;

  private Label() {}

  /**
   * Constants count too, since the first of them share the code's MPU region. Where they hold every
   * candidate, as a photograph may, the scanner finds out whether that part does.
   */
  static int choose(List<Input> inputs) {
    var inCode = new BitSet();
    var anywhere = new BitSet();
    for (Input input : inputs) {
      for (Section section : input.live()) {
        byte[] b = section.data;
        for (int i = 0; i + 1 < b.length; i += section.isCode() ? 2 : 1) {
          // In code, not even half of the label may occur: rewriting could join two halves.
          if (b[i] == b[i + 1] && section.isCode()) {
            inCode.set(b[i] & 0xff);
          } else if (b[i] == b[i + 1] && i + 3 < b.length && b[i] == b[i + 2] && b[i] == b[i + 3]) {
            anywhere.set(b[i] & 0xff);
          }
        }
      }
    }
    anywhere.or(inCode);
    for (BitSet taken : List.of(anywhere, inCode)) {
      int octet = taken.previousClearBit(PREFERRED);
      if (octet > 0) {
        return octet * 0x01010101;
      }
    }
    throw new Refusal(
        "label",
        null,
        "The code holds every word that Kage could use as a label",
        "Move large tables out of the code sections");
  }
}
