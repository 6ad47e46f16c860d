package dev.kage.adapter.layout;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.program.Addends;
import dev.kage.adapter.thumb.Branches;
import dev.kage.adapter.thumb.Conditions;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Instruction;
import dev.kage.adapter.thumb.Registers;
import java.util.ArrayList;
import java.util.List;

/** Instructions that a pass adds. They run under the condition of the node that they patch. */
public final class Code {
  final List<Item> items = new ArrayList<>();

  private final Patches patches;

  Code(Patches patches) {
    this.patches = patches;
  }

  public Code emit(int... encodings) {
    for (int bits : encodings) {
      items.add(new Item.Fixed(bits, null));
    }
    return this;
  }

  /** A {@code bl} or {@code b.w} to a place that many bytes past a symbol. */
  public Code branch(boolean link, Symbol symbol, int addend) {
    int offset = addend - Addends.BRANCH_BIAS;
    int bits = link ? Branches.call(offset) : Branches.branch(Conditions.ALWAYS, true, offset);
    int type = link ? Relocation.THM_CALL : Relocation.THM_JUMP24;
    items.add(new Item.Fixed(bits, new Relocation(0, type, symbol)));
    return this;
  }

  public Code call(Symbol routine) {
    return branch(true, routine, 0);
  }

  public Code callIf(int condition, Symbol routine) {
    return emit(Branches.ifThen(condition)).call(routine);
  }

  public Code jump(int condition, Node target) {
    items.add(new Jumps.Jump(condition, patches.start(target), false));
    return this;
  }

  public Code table(int index, List<Node> cases) {
    items.add(new Jumps.TableJump(index, 1, patches.starts(cases), new byte[0]));
    return this;
  }

  /** {@code adr} */
  public Code address(int register, Node target, int displacement) {
    return literal(Encode.addWide(register, Registers.PC, 0), target, displacement);
  }

  /** {@code movw} and {@code movt} of a place that many bytes past a symbol. */
  public Code address(int register, Symbol symbol, int addend) {
    var low = new Relocation(0, Relocation.THM_MOVW_ABS_NC, symbol);
    var high = new Relocation(0, Relocation.THM_MOVT_ABS, symbol);
    items.add(new Item.Fixed(Encode.half(false, register, addend), low));
    items.add(new Item.Fixed(Encode.half(true, register, addend), high));
    return this;
  }

  /** A PC-relative instruction, whose offset is filled in later. */
  public Code literal(int bits, Node target, int displacement) {
    Instruction instruction = Instruction.decode(bits, false);
    items.add(
        new Literal(
            instruction, patches.start(target), displacement, target.offset + displacement));
    return this;
  }

  /** Tells debuggers that the frame is gone, until the end of the patch. */
  public Code notePopped() {
    items.add(new Item.Note(true, 0, Registers.NONE));
    return this;
  }

  /** Tells debuggers how much is borrowed from the stack, and which register stands in for LR. */
  public Code note(int pushed, int returnRegister) {
    items.add(new Item.Note(false, pushed, returnRegister));
    return this;
  }
}
