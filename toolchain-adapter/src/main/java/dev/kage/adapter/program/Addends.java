package dev.kage.adapter.program;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.thumb.Branches;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Instruction;
import dev.kage.adapter.thumb.Op;

/** Reads and writes how far past its symbol a relocation points, which its own bytes say. */
public final class Addends {
  /** A branch counts from its address plus 4, which its addend makes up for. */
  public static final int BRANCH_BIAS = 4;

  private Addends() {}

  public static boolean isBranch(Relocation r) {
    return switch (r.type()) {
      case Relocation.THM_CALL,
          Relocation.THM_JUMP24,
          Relocation.THM_JUMP19,
          Relocation.THM_JUMP11,
          Relocation.THM_JUMP8 ->
          true;
      default -> false;
    };
  }

  public static boolean isHalf(Relocation r) {
    return r.type() == Relocation.THM_MOVW_ABS_NC || r.type() == Relocation.THM_MOVT_ABS;
  }

  /** Whether the program gets an address from it, to use as it likes. */
  public static boolean isAddress(Relocation r) {
    return isHalf(r) || r.type() == Relocation.ABS32 || r.type() == Relocation.TARGET1;
  }

  public static int get(Section section, Relocation r) {
    if (isHalf(r) || isBranch(r)) {
      Op op = Instruction.decode(Instruction.fetch(section.bytes(), r.offset()), false).op();
      if (op instanceof Op.Alu half) {
        return (short) half.value();
      }
      if (op instanceof Op.Call call) {
        return call.offset() + BRANCH_BIAS;
      }
      if (op instanceof Op.Branch branch) {
        return branch.offset() + BRANCH_BIAS;
      }
      throw Refusal.unsupported(section, r.offset(), "A relocation doesn't fit its instruction");
    }
    return switch (r.type()) {
      case Relocation.ABS32, Relocation.TARGET1, Relocation.TARGET2, Relocation.REL32 ->
          section.bytes().getInt(r.offset());
      case Relocation.PREL31 -> section.bytes().getInt(r.offset()) << 1 >> 1;
      default -> 0;
    };
  }

  /** For the kinds of relocation that {@link #get} reads; those of 16-bit branches can't change. */
  public static void set(Section section, Relocation r, int addend) {
    if (isHalf(r) || isBranch(r)) {
      int bits = Instruction.fetch(section.bytes(), r.offset());
      int offset = addend - BRANCH_BIAS;
      if (isHalf(r)) {
        bits = Encode.withHalf(bits, addend);
      } else if (Instruction.decode(bits, false).op() instanceof Op.Branch branch) {
        bits = Branches.branch(branch.condition(), true, offset);
      } else {
        bits = Branches.call(offset);
      }
      Instruction.store(section.bytes(), r.offset(), bits);
    } else {
      section
          .bytes()
          .putInt(r.offset(), r.type() == Relocation.PREL31 ? addend << 1 >>> 1 : addend);
    }
  }
}
