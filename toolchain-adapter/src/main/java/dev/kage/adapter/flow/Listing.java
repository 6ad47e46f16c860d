package dev.kage.adapter.flow;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.program.Addends;
import dev.kage.adapter.program.Place;
import dev.kage.adapter.program.Refusal;
import dev.kage.adapter.thumb.Instruction;
import dev.kage.adapter.thumb.Op;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;

/** A code section cut into instructions and data, which its mapping symbols tell apart. */
public final class Listing {
  public final Section section;
  public final List<Node> nodes = new ArrayList<>();

  private final BitSet entries;
  private final Node[] covering;

  public Listing(Section section, List<Symbol> symbols, BitSet entries) {
    this.section = section;
    this.entries = entries;
    var runs = new TreeMap<Integer, Character>();
    for (Symbol symbol : symbols) {
      if (symbol.mapping() != 0 && symbol.value >= 0 && symbol.value < section.size()) {
        runs.put(symbol.value & (symbol.mapping() == 'd' ? ~0 : ~1), symbol.mapping());
      }
    }
    if (!runs.containsKey(0)) {
      throw new Refusal(
          "stripped-object",
          new Place(section, 0),
          "The object has lost the symbols that tell code from data",
          "Link a copy that has not been stripped");
    }
    int start = 0;
    for (var run : runs.entrySet()) {
      if (!run.getValue().equals(runs.get(start))) {
        read(runs.get(start), start, run.getKey());
        start = run.getKey();
      }
    }
    read(runs.get(start), start, section.size());
    nodes.add(new Node(Role.END, section.size(), 0, null));
    covering = new Node[section.size() + 1];
    renumber();
    attachRelocations();
  }

  /** The node that holds an offset, a function's entry before its first instruction; or null. */
  public Node at(int offset) {
    return offset >= 0 && offset < covering.length ? covering[offset] : null;
  }

  /** The code that a branch to this offset reaches; null if no instruction may be entered there. */
  public Node codeAt(int offset) {
    Node node = at(offset);
    if (node == null || node.offset != offset || node.inItBlock) {
      return null;
    }
    // Compilers branch to the end of a function for cases that can't happen.
    return !node.isData() ? node : previous(node).role == Role.END ? previous(node) : null;
  }

  public Node end() {
    return nodes.get(nodes.size() - 1);
  }

  public Node next(Node node) {
    return nodes.get(Math.min(node.index + 1, nodes.size() - 1));
  }

  public Node previous(Node node) {
    return nodes.get(Math.max(node.index - 1, 0));
  }

  public Refusal unsupported(Node node, String cause) {
    return Refusal.unsupported(section, node.offset, cause);
  }

  /** Makes a table of the first bytes of some data. */
  Node splitTable(Node data, int size) {
    Node table = new Node(Role.TABLE, data.offset, size, null);
    nodes.set(data.index, table);
    if (size < data.size) {
      nodes.add(data.index + 1, new Node(Role.DATA, data.offset + size, data.size - size, null));
    }
    renumber();
    return table;
  }

  private void read(char kind, int start, int end) {
    switch (kind) {
      case 'd' -> nodes.add(new Node(Role.DATA, start, end - start, null));
      case 't' -> decode(start, end);
      default -> throw Refusal.unsupported(section, start, "A Cortex-M can't run Arm-state code");
    }
  }

  private void decode(int start, int end) {
    ByteBuffer code = section.bytes();
    int[] block = {};
    int member = 0;
    for (int at = start; at < end; ) {
      boolean inBlock = member < block.length;
      if (end - at < 2 || end - at < 4 && Instruction.startsWide(code.getChar(at))) {
        throw Refusal.unsupported(section, at, "An instruction is cut short");
      }
      if (entries.get(at) && !inBlock) {
        nodes.add(new Node(Role.ENTRY, at, 0, null));
      }
      Instruction instruction = Instruction.decode(Instruction.fetch(code, at), inBlock);
      Node node = new Node(Role.PLAIN, at, instruction.size(), instruction);
      if (inBlock) {
        node.inItBlock = true;
        node.condition = block[member++];
      } else if (instruction.op() instanceof Op.IfThen ifThen) {
        node.role = Role.IF_THEN;
        block = ifThen.conditions();
        member = 0;
      } else if (instruction.op() instanceof Op.Branch branch) {
        node.condition = branch.condition();
      }
      nodes.add(node);
      at += node.size;
    }
    if (end < section.size()) {
      nodes.add(new Node(Role.END, end, 0, null));
    }
  }

  private void renumber() {
    Node function = nodes.get(0);
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      function = node.role == Role.ENTRY ? node : function;
      node.index = i;
      node.function = function;
      Arrays.fill(covering, node.offset, node.offset + Math.max(node.size, 1), node);
      if (function.offset == node.offset) {
        covering[node.offset] = function.role == Role.ENTRY ? function : node;
      }
    }
  }

  private void attachRelocations() {
    for (Relocation relocation : section.relocations) {
      Node node = at(relocation.offset());
      node = node.role == Role.ENTRY ? next(node) : node;
      if (node.instruction == null || relocation.type() == Relocation.NONE) {
        continue;
      }
      if (node.offset != relocation.offset()
          || !Addends.isBranch(relocation) && !Addends.isHalf(relocation)) {
        throw unsupported(node, "Relocation type " + relocation.type() + " can't be moved");
      }
      node.relocation = relocation;
    }
  }
}
