package dev.kage.adapter.link;

import dev.kage.adapter.elf.Section;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Refusal;
import java.util.List;

/** Chooses the word that marks where function pointers may lead. */
final class Label {
  /** Its halfword is an undefined instruction, so code seldom holds it. */
  private static final int PREFERRED = 0xde;

  private Label() {}

  /** Not even half of the label may occur, since two halves could meet in the image. */
  static int choose(List<Input> inputs) {
    boolean[] taken = new boolean[256];
    for (Input input : inputs) {
      for (Section section : input.live()) {
        byte[] code = section.data;
        for (int i = 0; section.isCode() && i + 1 < code.length; i += 2) {
          taken[code[i] & 0xff] |= code[i] == code[i + 1];
        }
      }
    }
    for (int octet = PREFERRED; octet > 0; octet--) {
      if (!taken[octet]) {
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
