package dev.kage.adapter.link;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.program.Addends;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Place;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.program.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Checks each reference between trusted and untrusted code. */
final class Boundary {
  private final Program program;
  private final Split split;
  private final Stubs stubs;
  private final List<Refusal> refusals = new ArrayList<>();

  private Boundary(Program program, Split split, Stubs stubs) {
    this.program = program;
    this.split = split;
    this.stubs = stubs;
  }

  /** Pointers to gates are turned into pointers to stubs. */
  static List<Refusal> check(Program program, Split split, Stubs stubs) {
    var boundary = new Boundary(program, split, stubs);
    for (Input input : program.inputs()) {
      for (Section section : input.live()) {
        boundary.check(input, section);
      }
    }
    return boundary.refusals;
  }

  private void check(Input input, Section section) {
    boolean trusted = split.isTrusted(input);
    if (!trusted && TrustedSections.isReserved(section)) {
      refuse(
          "gate",
          new Place(section, 0),
          "Only a trusted file may define a gate or use the section " + section.name,
          "Add its source to the trusted files in Kage/kage.properties");
      return;
    }
    for (int i = 0; i < section.relocations.size(); i++) {
      Relocation relocation = section.relocations.get(i);
      Symbol target = program.definition(relocation.symbol());
      if (target.section == null
          || !target.section.isCode()
          || trusted == split.isTrusted(program.owner(target.section))) {
        continue;
      }
      var place = new Place(section, relocation.offset());
      if (trusted) {
        checkExit(place, relocation, target);
      } else if (!section.name.equals(Program.VECTOR_TABLE)
          && isGate(input, place, relocation, target)
          && Addends.isAddress(relocation)) {
        section.relocations.set(i, relocation.to(input.object().global(stubs.of(target.name))));
      }
    }
  }

  private void checkExit(Place place, Relocation relocation, Symbol callee) {
    if (Addends.isBranch(relocation)) {
      refuse(
          "trampoline",
          place,
          "Trusted code calls " + callee + ", which is untrusted",
          "Call it through kage_call, or trust its source too");
    }
  }

  private boolean isGate(Input caller, Place place, Relocation relocation, Symbol callee) {
    if (!callee.section.name.startsWith(TrustedSections.GATE)) {
      return refuse(
          "gate",
          place,
          "Untrusted code uses " + callee + ", which is trusted and not a gate",
          "Declare it with KAGE_GATE, or move it out of the trusted file");
    }
    if (callee.section.name.startsWith(TrustedSections.KERNEL_GATE)
        && (!split.isKernel(caller) || !Addends.isBranch(relocation))) {
      return refuse(
          "kernel-gate",
          place,
          callee + " is for the kernel's own use",
          "Use the documented FreeRTOS API instead");
    }
    return true;
  }

  private boolean refuse(String rule, Place place, String cause, String remedy) {
    refusals.add(new Refusal(rule, place, cause, remedy));
    return false;
  }
}
