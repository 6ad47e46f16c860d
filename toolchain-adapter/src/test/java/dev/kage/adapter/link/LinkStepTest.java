package dev.kage.adapter.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.adapter.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkStepTest {
  private static final String CORE =
      """
      .section .kage.gate.open, "ax"; .global open; .thumb_func; open: bx lr
      .section .kage.gate.kernel.inner, "ax"; .global inner; .thumb_func; inner: bx lr
      .text; .global secret; .thumb_func; secret: str r0, [r1]; b.w memcpy
      .data; .word 1
      .comm counter, 4
      .section .rodata; .global limits; limits: .word 2
      """;

  @TempDir Path temporary;
  private Path folder;
  private Path image;
  private final List<String> arguments = new ArrayList<>();
  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

  @BeforeEach
  void addTheCoreAndAnOldImage() throws IOException {
    folder = Files.createDirectory(temporary.resolve("my (old) project"));
    image = Files.writeString(folder.resolve("app.elf"), "stale");
    add("core/core", CORE);
  }

  @Test
  void trustedCodeIsLeftAloneAndGetsItsOwnCopyOfALibraryRoutine() throws IOException {
    add("app", "bx lr");
    assertEquals(0, link(true));
    String dump = Tools.run("arm-none-eabi-objdump -dt", image);
    assertTrue(dump.matches("(?s).*<secret>:.*?\tstr\tr0.*?<__kage_trusted_memcpy>.*"), dump);
    assertTrue(dump.matches("(?s).*\\.kage\\.bss\\S*\t\\S+ counter.*"), dump);
    assertTrue(dump.matches("(?s).*\\.kage\\.rodata\\S*\t\\S+ limits.*"), dump);
    try (Stream<Path> files = Files.list(folder)) {
      assertFalse(files.anyMatch(file -> file.toString().endsWith(".kage")));
    }
  }

  @Test
  void aPointerToAGateLeadsToALabelledStub() throws IOException {
    add("app", "ldr r0, =open; bx lr");
    assertEquals(0, link(true));
    String dump = Tools.run("arm-none-eabi-objdump -d", image);
    assertTrue(dump.matches("(?s).*dededede\\s+\\S+ <__kage_stub_open>:.*<open>.*"), dump);
  }

  @Test
  void theLabelAvoidsTheProgramsOwnBytes() throws IOException {
    add(
        "app",
        "ldr r0, =f; ldr r1, =0x1234dede; bx lr; .pushsection .data; .word 0xdddddddd;"
            + " .popsection");
    assertEquals(0, link(true));
    assertTrue(Tools.run("arm-none-eabi-nm", image).contains("dcdcdcdc A __kage_label"));
  }

  @Test
  void onlyTheKernelMayCallItsGates() throws IOException {
    add("kernel/kernel", ".global k; .thumb_func; k: b.w inner");
    add("app", "b.w inner");
    assertRefused("f.s:7:1: error: In f: inner is for the kernel's own use");
    assertEquals(1, errors.toString().lines().count());
  }

  @Test
  void untrustedCodeMayNotEnterTrustedCodeElsewhere() throws IOException {
    add("app", "ldr r0, =secret; bx lr");
    assertRefused("secret, which is trusted and not a gate");
  }

  @Test
  void trustedCodeMayNotCallUntrustedCode() throws IOException {
    add("app", ".global memcpy; .thumb_func; memcpy: bx lr");
    assertRefused("Trusted code calls memcpy, which is untrusted");
  }

  @Test
  void anUntrustedFileMayNotDefineAGate() throws IOException {
    add("app", ".section .kage.gate.mine, \"ax\"; bx lr");
    assertRefused("Only a trusted file may define a gate");
  }

  @Test
  void aNamesakeOfATrustedSourceStaysUntrusted() throws IOException {
    add("drivers/core", ".global g; .thumb_func; g: cpsid f; bx lr");
    assertRefused("may not use `cpsid f`");
  }

  @Test
  void membersOfOneNameAreToldApart() throws IOException {
    add("app", "cbz r0, 1f; b.w first; 1: b.w third");
    Path library = folder.resolve("libutil.a");
    for (String name : List.of("first", "second", "third")) {
      String body = name.equals("second") ? "cpsid f" : "str r0, [r1]";
      add(name + "/util", ".global %s; .thumb_func; %1$s: %s; bx lr".formatted(name, body));
      Tools.run("arm-none-eabi-ar q", library, Path.of(arguments.remove(arguments.size() - 1)));
    }
    arguments.add(library.toString());
    assertEquals(0, link(true), errors::toString);
    String dump = Tools.run("arm-none-eabi-objdump -d", image);
    assertTrue(dump.matches("(?s).*<first>:\\s+[^\\n]*strt.*<third>:\\s+[^\\n]*strt.*"), dump);
  }

  @Test
  void damagedDebugInformationIsRefusedByName() throws IOException {
    add("app", "bx lr; .section .debug_aranges; .word 100");
    assertRefused("app.o: its debug information can't be read");
  }

  @Test
  void aDamagedLineTableDoesNotHideARefusal() throws IOException {
    add("app", "cpsid f; bx lr; .section .damaged; .word 100");
    Tools.run(
        "arm-none-eabi-objcopy --rename-section .damaged=.debug_line", folder.resolve("app.o"));
    assertRefused("app.o: error: In f: ");
  }

  @Test
  void theLibrarysStartUpCodeKeepsTheCoresStack() throws IOException {
    add("app", "b.w _start; .global main, exit; .thumb_func; main: bx lr; .thumb_func; exit: b .");
    arguments.addAll(
        List.of(Tools.library("crt0.o").toString(), "--unresolved-symbols=ignore-all"));
    assertEquals(0, link(true), errors::toString);
    String dump = Tools.run("arm-none-eabi-objdump --disassemble=_mainCRTStartup", image);
    assertTrue(dump.contains("<main>") && !dump.contains("mov\tsp"), dump);
  }

  @Test
  void theLinkersOwnErrorsComeThrough() throws IOException {
    add("app", "b.w missing");
    assertEquals(1, link(true));
    assertTrue(errors.toString().contains("undefined reference to `missing'"), errors::toString);
    assertFalse(Files.exists(image));
  }

  @Test
  void anImageThatTheVerifierRejectsNeverGetsItsName() throws IOException {
    add("app", "bx lr");
    assertEquals(1, link(false));
    assertFalse(Files.exists(image));
  }

  private void assertRefused(String cause) throws IOException {
    assertEquals(1, link(true));
    assertTrue(errors.toString().contains(cause), errors::toString);
    assertTrue(Files.readString(folder.resolve("kage.sarif")).contains("\"level\":\"error\""));
    assertFalse(Files.exists(image));
  }

  /** All but the application lose their {@code f}, which would be defined twice. */
  private void add(String name, String body) throws IOException {
    Path object = folder.resolve(name + ".o");
    Files.createDirectories(object.getParent());
    String options = name.equals("app") ? "" : " -N f";
    Tools.run("arm-none-eabi-objcopy" + options, Tools.assemble(body, folder), object);
    arguments.add(object.toString());
  }

  private int link(boolean verdict) throws IOException {
    List<String> command = new ArrayList<>(List.of("arm-none-eabi-ld", "-o", image.toString()));
    command.addAll(arguments);
    command.addAll(List.of("--entry=0", Tools.library("libc_nano.a").toString()));
    Path plan = Path.of("src/test/resources/plan.json");
    return LinkStep.run(plan, command, (linked, name, sarif) -> verdict, new PrintStream(errors));
  }
}
