package dev.kage.adapter.layout;

import dev.kage.adapter.elf.Section;
import dev.kage.adapter.flow.Listing;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.thumb.Registers;
import java.util.ArrayList;
import java.util.List;

/** A patched section, laid out and encoded. Items only ever grow, so the layout settles. */
public final class Layout implements OffsetMap {
  final Section section;
  final Patches patches;
  final Output output;
  final int alignment;

  private final Listing listing;

  private final Assembler assembler;

  public Layout(Patches patches) {
    this.patches = patches;
    listing = patches.listing;
    section = listing.section;
    assembler = new Assembler(patches);
    List<Item> items = assembler.items;
    int size;
    do {
      size = place(items);
    } while (grow(items) || Islands.add(items, section));

    output = new Output(section, size);
    int needed = section.alignment;
    for (Item item : items) {
      item.write(output);
      if (item instanceof Item.Align align) {
        needed = Math.max(needed, align.modulus);
      } else if (item instanceof Literal) {
        needed = Math.max(needed, 4);
      }
    }
    alignment = needed;
  }

  private static int place(List<Item> items) {
    int address = 0;
    for (Item item : items) {
      item.address = address;
      address += item.size();
    }
    return address;
  }

  private static boolean grow(List<Item> items) {
    boolean grown = false;
    for (Item item : items) {
      grown |= item.grow();
    }
    return grown;
  }

  /** Like {@link #start}, but it keeps the Thumb bit of a pointer to code. */
  int pointer(int old) {
    Node node = listing.at(old);
    return node == null ? old : node.isData() ? start(old) : start(old & ~1) | old & 1;
  }

  @Override
  public int start(int old) {
    Node node = nodeAt(old);
    return patches.start(node).address + (node.role == Role.DATA ? old - node.offset : 0);
  }

  @Override
  public int end(int old) {
    Node node = nodeAt(old);
    if (node.offset < old || node.index == 0) {
      return start(old);
    }
    return assembler.ends[node.role == Role.END ? node.index : node.index - 1].address;
  }

  @Override
  public int effect(int old) {
    Node node = nodeAt(old);
    Node previous = listing.previous(node);
    boolean follows = node.offset == old && node.index > 0 && previous.instruction != null;
    return follows && node.role != Role.ENTRY
        ? assembler.effects[previous.index].address
        : start(old);
  }

  @Override
  public List<FrameNote> frameNotes() {
    List<FrameNote> notes = new ArrayList<>();
    Item.Note open = null;
    for (Item item : assembler.items) {
      if (item instanceof Item.Note note) {
        if (open != null && open.address < note.address) {
          notes.add(
              new FrameNote(
                  open.address, note.address, open.popped, open.pushed, open.returnRegister));
        }
        open =
            note.popped || note.pushed != 0 || note.returnRegister != Registers.NONE ? note : null;
      }
    }
    return notes;
  }

  private Node nodeAt(int old) {
    return listing.at(Math.max(0, Math.min(old, listing.end().offset)));
  }
}
