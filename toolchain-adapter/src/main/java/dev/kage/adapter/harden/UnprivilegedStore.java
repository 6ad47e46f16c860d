package dev.kage.adapter.harden;

import static dev.kage.adapter.thumb.Registers.FLAGS;
import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.PC;
import static dev.kage.adapter.thumb.Registers.SP;

import dev.kage.adapter.flow.Node;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;

/**
 * Rewrites any store with {@code strt}, which has only an offset from 0 to 255.
 *
 * <pre>
 * str  r0, [r1, r2, lsl #2]     add  ip, r1, r2, lsl #2;  strt r0, [ip]
 * strd r0, r1, [r2], #8         strt r0, [r2];  strt r1, [r2, #4];  add r2, #8
 * vstr s0, [r1]                 vmov ip, s0;  strt ip, [r1]
 * </pre>
 *
 * With no dead register for the address, the base itself is moved there and back.
 */
final class UnprivilegedStore {
  private final Subject subject;
  private final Node node;
  private final Op.Memory store;
  private final boolean announced;
  private final Code code;
  private final Scratch scratch;
  private int link = LR;

  private UnprivilegedStore(Subject subject, Node node, Op.Memory store, boolean announced) {
    this.subject = subject;
    this.node = node;
    this.store = store;
    this.announced = announced;
    code = subject.patches().instead(node);
    scratch = subject.scratchBefore(node, code).except(announced ? LR : NONE);
  }

  /** An announced store goes through the core's register policies. */
  static void replace(Subject subject, Node node, Op.Memory store, boolean announced) {
    if (Registers.has(store.transferred(), PC)) {
      throw subject.listing().unsupported(node, "This stores PC, so it can't be moved");
    }
    new UnprivilegedStore(subject, node, store, announced && store.base() != SP).emit();
  }

  private void emit() {
    boolean writesBackFirst = !fits(store.offset()) && fits(store.offset() - store.writeback());
    boolean direct = store.index() == NONE && (writesBackFirst || fits(store.offset()));
    boolean converts = store.access() == Op.Access.FLOATING || store.registers()[0] == SP;
    int value = converts ? scratch.take() : NONE;
    int address = direct ? store.base() : addressRegister();
    link = announced ? scratch.freeLink() : LR;

    int base = actual(store.base());
    int offset = store.offset() + (base == SP ? scratch.pushed() : 0);
    if (writesBackFirst) {
      addAhead(base, base, store.writeback());
      stores(base, offset - store.writeback(), value);
    } else if (direct) {
      stores(base, offset, value);
      add(base, base, isLiveAfter(store.base()) ? store.writeback() : 0);
    } else {
      storeThrough(actual(address), base, offset, value);
    }
    scratch.release();
  }

  private boolean fits(int offset) {
    int borrowed = store.base() == SP ? 4 : 0;
    return offset >= 0 && offset + store.size() - store.width() + borrowed <= 255;
  }

  private int addressRegister() {
    int base = store.base();
    boolean movable = base != SP && !Registers.has(store.transferred(), base);
    if (movable && !isLiveAfter(base)) {
      return base;
    }
    int dead = scratch.takeDead();
    if (dead != NONE) {
      return dead;
    }
    boolean proved = subject.values().before(node).get(base).isProved();
    return movable && base != store.index() && !proved ? base : scratch.take();
  }

  private void storeThrough(int address, int base, int offset, int value) {
    int index = actual(store.index());
    boolean restores = address == base && isLiveAfter(store.base());
    if (index == NONE) {
      addAhead(address, base, offset);
      stores(address, 0, value);
      add(base, base, store.writeback() - (restores ? offset : 0));
      return;
    }
    ahead(Registers.mask(base, index), address)
        .emit(Encode.addRegister(address, base, index, store.shift()));
    stores(address, offset, value);
    if (restores) {
      code.emit(Encode.subtractRegister(base, base, index, store.shift()));
    }
  }

  private void stores(int base, int firstOffset, int value) {
    int offset = firstOffset;
    for (int register : store.registers()) {
      if (store.access() == Op.Access.FLOATING) {
        code.emit(Encode.moveFromFloating(value, register));
      } else if (register == SP) {
        code.emit(Encode.add(value, SP, scratch.pushed()));
      }
      if (announced) {
        code.call(subject.routine(Routine.MEDIATE));
      }
      int source = value == NONE ? actual(register) : value;
      code.emit(Encode.storeUnprivileged(store.width(), source, base, offset));
      offset += store.width();
    }
  }

  private void addAhead(int rd, int rn, int value) {
    Code early = ahead(Registers.bit(rn), rd);
    if (early == code) {
      add(rd, rn, value);
    } else {
      early.emit(Encode.add(rd, rn, value));
    }
  }

  /** Where to make an address. A move from the FPU or a call hides the stall as it is. */
  private Code ahead(int reads, int address) {
    Node previous = subject.overtakable(node, reads, Registers.bit(address));
    boolean stalls = !announced && store.access() != Op.Access.FLOATING;
    return previous != null && stalls && scratch.pushed() == 0
        ? subject.patches().before(previous)
        : code;
  }

  private void add(int rd, int rn, int value) {
    boolean flagsFree = !node.inItBlock && (subject.liveness().after(node) & FLAGS) == 0;
    if (flagsFree && rd == rn && rd < 8 && value != 0 && Math.abs(value) <= 255) {
      code.emit(Encode.addSettingFlags(rd, value));
    } else {
      code.emit(Encode.add(rd, rn, value));
    }
  }

  private int actual(int register) {
    return register == LR ? link : register;
  }

  private boolean isLiveAfter(int register) {
    return Registers.has(subject.liveness().after(node), register);
  }
}
