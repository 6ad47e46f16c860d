package dev.kage.generator.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.generator.Fixture;
import dev.kage.generator.Generator;
import dev.kage.generator.Refusal;
import dev.kage.generator.device.Range;
import dev.kage.generator.plan.mpu.Access;
import dev.kage.generator.plan.mpu.Region;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlannerTest {
  private static final Range CCM = new Range("", 0x10000000L, 0x10000);

  @TempDir Path scratch;
  private Fixture project;

  @BeforeEach
  void create() throws IOException {
    project = Fixture.in(scratch);
  }

  @Test
  void theShadowGoesToAnIdleBankAndTheHeapLosesTheStacks() throws IOException {
    assertEquals(-0x10000000L, plan().placement().shadowOffset());
    assertEquals(15_360 - 2 * (512 + 80), plan().placement().budget().heapBytes());
    set("banks=main");
    assertTrue(plan().mainRam().contains(plan().placement().protectedBlock()));
  }

  @Test
  void tasksInTheSourcesGetRoomThatTheHeapGivesUp() throws IOException {
    project.write("Core/Src/a.c", "void f(void) { xTaskCreate(g, \"g\", 3000, 0, 1, 0); }");
    project.edit("Core/Inc/FreeRTOSConfig.h", "15360", "88000");
    Budget budget = plan().placement().budget();
    assertTrue(budget.spareStacks() > 12_000);
    assertEquals(88_000 - (512 + 80) - (12_000 + 80), budget.heapBytes()); // idle and g
  }

  @Test
  void anOverflowTightensThePlanOrIsRefusedByTheByte() throws IOException {
    project.write("Core/Src/a.c", "void f(void) { xTaskCreate(g, name, size, 0, 1, 0); }");
    project.enable();
    long room = plan().roomForData().get(plan().mainRam());
    Generator.measure(project.folder(), "ld: region `RAM' overflowed by 3000 bytes").apply();
    assertTrue(Generator.stale(project.folder()).isPresent());
    assertTrue(plan().roomForData().get(plan().mainRam()) >= room + 3000);

    String hopeless = "ld: region `RAM' overflowed by 90000 bytes";
    Refusal refusal =
        assertThrows(Refusal.class, () -> Generator.measure(project.folder(), hopeless));
    assertTrue(
        refusal.getMessage().matches("RAM .* is 8\\d{4} bytes short.*"), refusal.getMessage());
  }

  @Test
  void aSpareBankThatTheProjectFillsIsGivenBack() throws IOException {
    chip("STM32F407VGTx");
    project.edit(
        "flash.ld", "  FLASH (rx)", "  CCM (rw) : ORIGIN = 0x10000000, LENGTH = 64K\n  FLASH (rx)");
    project.edit("flash.ld", "  .bss :", "  .ccm : { *(.ccm) } >CCM\n  .bss :");
    long taken = plan().placement().protectedBlock().size();
    assertTrue(CCM.contains(plan().placement().protectedBlock()));
    Generator.measure(project.folder(), "ld: region `CCM' overflowed by " + taken).apply();
    assertTrue(plan().mainRam().contains(plan().placement().protectedBlock()));
  }

  @Test
  void ramThatTheSourcesUseByItsAddressIsLeftAloneOrWarnedOf() throws IOException {
    project.write("Core/Src/a.c", "region pools[] = {{(void *)0x10000000, 32 * 1024}};");
    project.write("Core/Inc/lwipopts.h", "#define LWIP_RAM_HEAP_POINTER (0x20000000 + 0x14000)");
    Range low = Range.between("", 0x20000000L, 0x20014000L);
    assertTrue(low.contains(plan().placement().arena()));
    assertTrue(low.contains(plan().placement().protectedBlock()));
    assertEquals("[]", plan().warnings().toString());

    set("banks=split");
    assertTrue(plan().warnings().toString().contains("0x10000000"));
  }

  @Test
  void protectedDataThatOverflowsGetsMoreRoom() throws IOException {
    set("banks=main");
    long room = plan().placement().protectedData().size();
    Generator.measure(project.folder(), "ld: region `KAGE_DATA' overflowed by 900 bytes").apply();
    assertTrue(plan().placement().protectedData().size() >= room + 900);
  }

  @Test
  void aRadioCoreThatFollowsUntrustedPointersIsARisk() throws IOException {
    chip("STM32WB55RGVx");
    assertFalse(isOpen(0x5800040CL));
    project.append("demo.ioc", "Mcu.IP1=RF\n");
    project.assertRefused("IPCC", "radio-core");
  }

  @Test
  void ethernetIsKeptAwayByDistanceOrAcceptedByName() throws IOException {
    project.append("demo.ioc", "Mcu.IP1=ETH\n");
    chip("STM32F407VGTx");
    assertTrue(CCM.contains(plan().placement().arena()));
    assertTrue(CCM.contains(plan().placement().protectedBlock()));

    chip("STM32H743ZITx"); // whose Ethernet can program the MDMA, which reaches the DTCM
    project.assertRefused("no RAM out of its reach", "ethernet-dma");
    chip("STM32F746ZGTx");
    project.assertRefused("no RAM out of its reach", "ethernet-dma");
    set("acceptedRisks=ethernet-dma");
    assertTrue(isOpen(0x40029000L));
  }

  @Test
  void anUnusedEthernetControllerIsClosed() throws IOException {
    chip("STM32F407VGTx");
    assertFalse(isOpen(0x40029000L));
  }

  @Test
  void aUsersRegionKeepsItsAttributesButOpensNothing() throws IOException {
    chip("STM32F746ZGTx");
    region(0, "0x20000000", "512KB", "1");
    assertFalse(isOpen(plan().placement().protectedBlock().start()));
    Region data =
        plan().mpu().regions().stream()
            .filter(region -> region.ranges().stream().anyMatch(r -> r.contains(0x20000000L)))
            .reduce((lower, higher) -> higher)
            .orElseThrow();
    assertEquals(Access.OPEN, data.access());
    assertEquals("not cached", data.attributes().description());
  }

  @Test
  void aSmallRegionMarksBuffersThatStayWhereTheyAre() throws IOException {
    chip("STM32F746ZGTx");
    region(1, "0x20014000", "16KB", "1");
    assertTrue(plan().scriptRegions().get(0).contains(new Range("", 0x20014000L, 0x4000)));
  }

  @Test
  void regionsAreKeptForTasksOrRefused() throws IOException {
    set("taskRegions=2");
    assertEquals(4, plan().mpu().regions().size());
    set("taskRegions=4");
    project.assertRefused("taskRegions is 4", "0 to 3");
  }

  @Test
  void whatNoPlanCanProtect() throws IOException {
    set("bootloaders=0x20000000");
    project.assertRefused("neither flash nor system memory");
    set("bootloaders=0x08080000");
    project.assertRefused("above the image", "new-image");
    set("trustedHandlers=TIM99_IRQHandler");
    project.assertRefused("TIM99_IRQHandler serves no interrupt");
    set("acceptedRisks=all");
    project.assertRefused("no risk that Kage knows");
    set("");
    project.edit("flash.ld", "0x8000000", "0x90000000");
    project.assertRefused("external memory", "external-code");
    project.edit("flash.ld", "0x90000000", "0x20000000");
    project.assertRefused("not in the flash");
  }

  private void chip(String part) throws IOException {
    project.append("demo.ioc", "Mcu.UserName=" + part + "\n");
  }

  private void region(int number, String base, String size, String tex) throws IOException {
    String key = "CORTEX_M7.%s-Cortex_Memory_Protection_Unit_Region" + number + "_Settings=%s\n";
    project.append(
        "demo.ioc",
        key.formatted("Enable", "MPU_REGION_ENABLE")
            + key.formatted("BaseAddress", base)
            + key.formatted("Size", "MPU_REGION_SIZE_" + size)
            + key.formatted("AccessPermission", "MPU_REGION_FULL_ACCESS")
            + key.formatted("TypeExtField", "MPU_TEX_LEVEL" + tex));
  }

  private void set(String line) throws IOException {
    project.write("Kage/kage.properties", line);
  }

  private boolean isOpen(long address) throws IOException {
    return plan().mpu().open().stream().anyMatch(range -> range.contains(address));
  }

  private Plan plan() throws IOException {
    return Generator.plan(project.folder());
  }
}
