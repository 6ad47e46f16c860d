package dev.kage.generator;

import static dev.kage.generator.Fixture.KERNEL;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RefusalsTest {
  @TempDir Path scratch;
  private Fixture project;

  @BeforeEach
  void create() throws IOException {
    project = Fixture.in(scratch);
  }

  @Test
  void chipsThatCannotBeProtected() throws IOException {
    project.edit("demo.ioc", "STM32L475VGTx", "STM32F103C8Tx");
    project.assertRefused("STM32F103C8", "no MPU");
    project.edit("demo.ioc", "STM32F103C8Tx", "STM32G0C1VETx");
    project.assertRefused("Cortex-M0");
    project.edit("demo.ioc", "STM32G0C1VETx", "STM32U575ZITxQ");
    project.assertRefused("Armv8-M");
  }

  @Test
  void noKernel() throws IOException {
    project.edit("demo.ioc", "Mcu.IP0=FREERTOS", "Mcu.IP0=RCC");
    Files.delete(project.folder().resolve(KERNEL + "tasks.c"));
    project.assertRefused("FreeRTOS is not enabled");
  }

  @Test
  void anOldKernel() throws IOException {
    project.edit(KERNEL + "include/task.h", "10", "9");
    project.assertRefused("FreeRTOS 9", "10 or later");
  }

  @Test
  void tooLittleRam() throws IOException {
    project.edit("demo.ioc", "blink,24,128", "blink,24,30000");
    project.assertRefused("RAM");
  }

  @Test
  void malformedFilesByLine() throws IOException {
    project.edit(".cproject", "</sourceEntries>", "</sources>");
    project.assertRefused(".cproject:35:", "sourceEntries");
    project.edit("demo.ioc", "Mcu.IPNb=1", "<<<<<<< HEAD");
    project.assertRefused("demo.ioc:4:");
  }

  @Test
  void xmlThatIsTooDeepOrHasEntities() throws IOException {
    project.write(".cproject", "<a>".repeat(100_000));
    project.assertRefused("64 deep");
    project.write(".cproject", "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>");
    project.assertRefused(".cproject:1:");
  }

  @Test
  void aMissingScript() throws IOException {
    Files.move(project.folder().resolve("flash.ld"), project.folder().resolve("other.ld"));
    project.assertRefused("flash.ld does not exist");
  }

  @Test
  void namesThatTheUserHasTaken() throws IOException {
    project.write("Kage/tools/mine.c", "");
    project.assertRefused("is not Kage's");
    project.write("Kage/kage.properties", "");
    project.edit(".cproject", "name=\"Release\"", "name=\"Kage-Debug\"");
    project.assertRefused("Kage did not make");
  }

  @Test
  void aProjectThatWasNeverGenerated() throws IOException {
    Files.delete(project.folder().resolve(".cproject"));
    project.assertRefused("generate the code");
  }
}
