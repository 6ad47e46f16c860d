package dev.kage.adapter.layout;

import static dev.kage.adapter.thumb.Conditions.ALWAYS;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.layout.Item.Mark;
import dev.kage.adapter.program.Addends;
import dev.kage.adapter.thumb.Branches;
import dev.kage.adapter.thumb.Conditions;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Turns nodes and their patches into items. IT blocks are rebuilt around what their members became:
 * a condition is tested when its instruction runs, so splitting a block changes nothing.
 */
final class Assembler {
  /** A function that asks for this much alignment means it; less is only tuning. */
  private static final int DELIBERATE_ALIGNMENT = 16;

  final List<Item> items = new ArrayList<>();
  final Mark[] effects;
  final Mark[] ends;

  private final Patches patches;
  private final Section section;
  private Item.Fixed openBlock;
  private int[] conditions;

  Assembler(Patches patches) {
    this.patches = patches;
    section = patches.listing.section;
    effects = new Mark[patches.listing.nodes.size()];
    ends = new Mark[effects.length];
    for (Node node : patches.listing.nodes) {
      effects[node.index] = new Mark();
      ends[node.index] = new Mark();
      align(node);
      add(node);
    }
  }

  static Item.Data data(Section section, int offset, int size) {
    List<Relocation> relocations = new ArrayList<>();
    for (Relocation relocation : section.relocations) {
      if (relocation.offset() >= offset && relocation.offset() < offset + size) {
        relocations.add(relocation.at(relocation.offset() - offset));
      }
    }
    return new Item.Data(Arrays.copyOfRange(section.data, offset, offset + size), relocations);
  }

  private void align(Node node) {
    int word = Math.max(1, Math.min(4, section.alignment));
    boolean deliberate =
        section.alignment >= DELIBERATE_ALIGNMENT && node.offset % section.alignment == 0;
    Integer label = node.role == Role.ENTRY ? patches.labels.get(node) : null;
    if (label != null) {
      if (mayFallThrough()) {
        items.add(new Jumps.Jump(ALWAYS, patches.start(node), false));
      }
      // An aligned label can be checked even where unaligned loads are made to trap.
      items.add(new Item.Align(deliberate ? section.alignment : 4, -4));
      byte[] bytes = ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(label).array();
      items.add(new Item.Data(bytes, List.of()));
    } else if (node.role == Role.DATA || node.role == Role.ENTRY && node.offset % 4 == 0) {
      items.add(new Item.Align(deliberate ? section.alignment : word, node.offset));
    }
  }

  private boolean mayFallThrough() {
    for (int i = items.size() - 1; i >= 0; i--) {
      if (!(items.get(i) instanceof Mark)) {
        return !items.get(i).isBarrier();
      }
    }
    return false;
  }

  private void add(Node node) {
    Code before = patches.before[node.index];
    Code instead = patches.instead[node.index];
    Code after = patches.after[node.index];
    boolean patched = !patches.leaves(node);
    List<Item> code = new ArrayList<>(before == null ? List.of() : before.items);
    if (instead != null) {
      code.addAll(instead.items);
    } else if (node.size > 0 && node.role != Role.IF_THEN && node.role != Role.TABLE) {
      code.add(original(node, patched || node.inItBlock ? ALWAYS : node.condition));
    }
    code.add(effects[node.index]);
    code.addAll(after == null ? List.of() : after.items);

    patches.start(node).startsPatch = node.instruction != null && !node.inItBlock;
    items.add(patches.start(node));
    boolean ownCondition = !node.inItBlock && !patched;
    if (node.inItBlock && fitsItBlock(code)) {
      for (Item item : code) {
        addConditional(item, node.condition);
      }
    } else {
      openBlock = null;
      if (node.condition != ALWAYS && !ownCondition && hasInstruction(code)) {
        items.add(new Jumps.Jump(Conditions.opposite(node.condition), ends[node.index], false));
      }
      items.addAll(code);
    }
    if (patched) {
      items.add(new Item.Note(false, 0, Registers.NONE));
    }
    items.add(ends[node.index]);
  }

  private static boolean hasInstruction(List<Item> code) {
    return code.stream().anyMatch(Item::isInstruction);
  }

  private static boolean fitsItBlock(List<Item> code) {
    boolean branched = false;
    for (Item item : code) {
      if (item.isInstruction() && branched) {
        return false;
      }
      branched |= item.branches();
    }
    return true;
  }

  private void addConditional(Item item, int condition) {
    if (item.isInstruction()) {
      if (openBlock == null || conditions.length == 4) {
        openBlock = new Item.Fixed(0, null);
        conditions = new int[0];
        items.add(openBlock);
      }
      conditions = Arrays.copyOf(conditions, conditions.length + 1);
      conditions[conditions.length - 1] = condition;
      openBlock.bits = Branches.ifThen(conditions);
      item.inItBlock = true;
      openBlock = item.branches() ? null : openBlock;
    }
    items.add(item);
  }

  /** The node as it was; a branch gets the condition that it has to carry itself. */
  private Item original(Node node, int condition) {
    Op op = node.op();
    if (node.role == Role.DATA) {
      return data(section, node.offset, node.size);
    }
    if (node.relocation != null) {
      return op instanceof Op.Branch ? external(node, condition) : fixed(node);
    }
    if (op instanceof Op.Table table && node.role == Role.DISPATCH) {
      int end = node.target.offset + node.target.size;
      byte[] padding = Arrays.copyOfRange(section.data, end - 1, end);
      return new Jumps.TableJump(table.index(), table.width(), patches.starts(node.cases), padding);
    }
    if (node.target == null || node.role == Role.DISPATCH) {
      return fixed(node);
    }
    Mark target = patches.start(node.target);
    if (op instanceof Op.Branch) {
      return new Jumps.Jump(condition, target, node.size == 4);
    }
    if (op instanceof Op.CompareBranch branch) {
      return new Jumps.CompareJump(branch.nonZero(), branch.register(), target);
    }
    return op instanceof Op.Call
        ? new Jumps.Call(target)
        : new Literal(
            node.instruction, target, node.displacement, node.target.offset + node.displacement);
  }

  private static Item fixed(Node node) {
    return new Item.Fixed(node.instruction.bits(), node.relocation);
  }

  /** Always in the wide form: a narrow one would no longer reach. */
  private Item external(Node branch, int condition) {
    int offset = Addends.get(section, branch.relocation) - Addends.BRANCH_BIAS;
    int type = condition == ALWAYS ? Relocation.THM_JUMP24 : Relocation.THM_JUMP19;
    return new Item.Fixed(
        Branches.branch(condition, true, offset),
        new Relocation(0, type, branch.relocation.symbol()));
  }
}
