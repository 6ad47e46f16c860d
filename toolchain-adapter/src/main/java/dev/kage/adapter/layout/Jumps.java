package dev.kage.adapter.layout;

import static dev.kage.adapter.thumb.Conditions.ALWAYS;

import dev.kage.adapter.layout.Item.Mark;
import dev.kage.adapter.thumb.Branches;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** The items that branch within the section, each in the shortest form that reaches. */
final class Jumps {
  private Jumps() {}

  private abstract static class Branching extends Item {
    int distanceTo(Mark target) {
      return target.address - (address + 4);
    }

    @Override
    boolean branches() {
      return true;
    }
  }

  static final class Jump extends Branching {
    private final int condition;
    private final Mark target;
    private boolean wide;

    Jump(int condition, Mark target, boolean wide) {
      this.condition = condition;
      this.target = target;
      this.wide = wide;
    }

    @Override
    int size() {
      return wide ? 4 : 2;
    }

    @Override
    boolean grow() {
      boolean grows = !wide && !Branches.reaches(condition, false, distanceTo(target));
      wide |= grows;
      return grows;
    }

    @Override
    void write(Output out) {
      out.require(Branches.reaches(condition, wide, distanceTo(target)));
      out.instruction(Branches.branch(condition, wide, distanceTo(target)));
    }

    @Override
    boolean isBarrier() {
      return condition == ALWAYS && !inItBlock;
    }
  }

  static final class Call extends Branching {
    private final Mark target;

    Call(Mark target) {
      this.target = target;
    }

    @Override
    int size() {
      return 4;
    }

    @Override
    void write(Output out) {
      out.instruction(Branches.call(distanceTo(target)));
    }
  }

  /** Out of reach, {@code cbz} becomes {@code cbnz} over a branch, which keeps the flags too. */
  static final class CompareJump extends Branching {
    private final boolean nonZero;
    private final int register;
    private final Mark target;
    private int size = 2;

    CompareJump(boolean nonZero, int register, Mark target) {
      this.nonZero = nonZero;
      this.register = register;
      this.target = target;
    }

    @Override
    int size() {
      return size;
    }

    @Override
    boolean grow() {
      int distance = distanceTo(target);
      boolean reaches =
          size == 2
              ? distance >= 0 && distance <= 126
              : size == 6 || Branches.reaches(ALWAYS, false, distance - 2);
      size += reaches ? 0 : 2;
      return !reaches;
    }

    @Override
    void write(Output out) {
      if (size == 2) {
        out.instruction(Branches.compareBranch(nonZero, register, distanceTo(target)));
      } else {
        out.instruction(Branches.compareBranch(!nonZero, register, size - 4));
        out.instruction(Branches.branch(ALWAYS, size == 6, distanceTo(target) - 2));
      }
    }
  }

  /** A {@code tbb} or {@code tbh} with its table. */
  static final class TableJump extends Branching {
    private final int index;
    private final List<Mark> cases;
    private final byte[] padding;
    private int width;

    /** The padding is what the original had after an odd number of bytes. */
    TableJump(int index, int width, List<Mark> cases, byte[] padding) {
      this.index = index;
      this.width = width;
      this.cases = cases;
      this.padding = padding;
    }

    @Override
    int size() {
      return 4 + (cases.size() * width + 1 & ~1);
    }

    @Override
    boolean grow() {
      boolean grows = width == 1 && !reaches();
      width += grows ? 1 : 0;
      return grows;
    }

    private boolean reaches() {
      for (Mark target : cases) {
        if (distanceTo(target) / 2 >>> 8 * width != 0) {
          return false;
        }
      }
      return true;
    }

    @Override
    void write(Output out) {
      out.require(reaches());
      ByteBuffer table = ByteBuffer.allocate(size() - 4).order(ByteOrder.LITTLE_ENDIAN);
      for (Mark target : cases) {
        if (width == 1) {
          table.put((byte) (distanceTo(target) / 2));
        } else {
          table.putChar((char) (distanceTo(target) / 2));
        }
      }
      table.put(padding, 0, Math.min(padding.length, table.remaining()));
      out.instruction(Branches.table(width, index));
      out.data(table.array());
    }

    @Override
    boolean isBarrier() {
      return true;
    }
  }
}
