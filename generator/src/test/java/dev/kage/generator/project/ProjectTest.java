package dev.kage.generator.project;

import static dev.kage.generator.Fixture.KERNEL;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.generator.Fixture;
import dev.kage.generator.flavour.Flavour;
import dev.kage.generator.plan.PlanRequest.Rtos;
import dev.kage.generator.plan.PlanRequest.Task;
import dev.kage.generator.plan.PlanRequest.UserRegion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectTest {
  @TempDir Path scratch;
  private Fixture project;

  @BeforeEach
  void create() throws IOException {
    project = Fixture.in(scratch);
  }

  @Test
  void aProjectInASubfolderWithLinkedSources() throws IOException {
    moveTo("STM32CubeIDE");
    project.assertRoundTrip();
    project.enable();
    assertTrue(Files.exists(project.folder().resolve("STM32CubeIDE/Kage/plan.json")));
    List<Path> sources =
        project.build("Kage-Debug").compilations().stream().map(Build.Compilation::source).toList();
    assertTrue(sources.contains(project.folder().resolve("Core/Src/main.c")));
    assertTrue(sources.contains(project.folder().resolve(KERNEL + "list.c")));
    assertFalse(sources.contains(project.folder().resolve(KERNEL + "tasks.c")));
  }

  @Test
  void ofTwoCoresTheOneWithFreeRtosIsMeant() throws IOException {
    moveTo("CM7");
    project.write("CM4/.cproject", project.read("CM7/.cproject"));
    project.edit(
        "demo.ioc", "STM32L475VGTx", "STM32H755ZITx\nMcu.Context0=CortexM7\nMcu.Context1=CortexM4");
    project.edit("demo.ioc", "=FREERTOS", "=FREERTOS_M7");
    assertEquals("CM7", Project.find(project.folder()).core());
    assertEquals("CM4", Project.find(project.folder().resolve("CM4")).core());
    assertTrue(project.flags("Debug").get("Core/main.o").contains("-mcpu=cortex-m7"));
    project.assertRefused("other processor", "second-core");
    project.append("demo.ioc", "Mcu.IP1=FREERTOS_M4\n");
    project.assertRefused("several projects", "CM4", "CM7");
  }

  @Test
  void ofSeveralIocFilesTheProjectsOwnIsRead() throws IOException {
    project.write("backup.ioc", "");
    assertTrue(Project.find(project.folder()).ioc().path().endsWith("demo.ioc"));
  }

  @Test
  void theKernelsConfigurationComesFromItsHeader() throws IOException {
    project.write(
        "Core/Inc/FreeRTOSConfig.h",
        """
        #define KB 1024U // configUSE_TIMERS
        #if defined(USE_HAL_DRIVER) && !defined(SMALL)
        #define configTOTAL_HEAP_SIZE ((size_t) (20 * \\
          KB))
        #else
        #define configTOTAL_HEAP_SIZE 1
        #endif
        #define configSUPPORT_STATIC_ALLOCATION 1
        #define configMINIMAL_STACK_SIZE ((uint16_t)0x40)
        #define configUSE_TIMERS 1
        #define configTIMER_TASK_STACK_DEPTH (configMINIMAL_STACK_SIZE * 3)
        #define configMAX_PRIORITIES (7)
        /* #define configMAX_PRIORITIES 9 */
        """);
    project.edit("demo.ioc", "24,128", "24,DEPTH");
    project.append("demo.ioc", "Mcu.UserConstants=OTHER,1;DEPTH,200\n");
    List<Task> tasks =
        List.of(
            new Task("blink", "Blink", 800, true),
            new Task("IDLE", "prvIdleTask", 256, false),
            new Task("Tmr Svc", "prvTimerTask", 768, false));
    assertEquals(new Rtos(20_480, tasks, List.of(), false, 7, List.of(), List.of()), rtos());
  }

  @Test
  void aHeapThatIsNoArrayIsNotShrunk() throws IOException {
    Path heap = project.folder().resolve(KERNEL + "portable/MemMang/heap_4.c");
    assertEquals(15_360, rtos().heapBytes());
    Files.move(heap, heap.resolveSibling("heap_3.c"));
    assertEquals(0, rtos().heapBytes());
  }

  @Test
  void macrosThatNeverEndHaveNoValue() throws IOException {
    project.write(
        "Core/Inc/FreeRTOSConfig.h", "#define A (A + A)\n#define configTOTAL_HEAP_SIZE A");
    assertEquals(0, rtos().heapBytes());
  }

  @Test
  void mpuRegionsBecomeRegisterValues() throws IOException {
    String region = "-Cortex_Memory_Protection_Unit_Region1_Settings=";
    for (String line :
        List.of(
            "default_mode_Activation=1",
            "Enable" + region + "MPU_REGION_ENABLE",
            "BaseAddress" + region + "0x30040000",
            "Size" + region + "MPU_REGION_SIZE_32KB",
            "AccessPermission" + region + "MPU_REGION_FULL_ACCESS",
            "TypeExtField" + region + "MPU_TEX_LEVEL1",
            "IsBufferable" + region + "MPU_ACCESS_BUFFERABLE")) {
      project.append("demo.ioc", "CORTEX_M7." + line + "\n");
    }
    assertEquals(
        List.of(new UserRegion(0, 0, 0x1004873f), new UserRegion(1, 0x30040000, 0x0309001d)),
        UserRegions.read(Project.find(project.folder()).ioc(), "cortex-m7"));
  }

  private Rtos rtos() throws IOException {
    Project found = Project.find(project.folder());
    return FreeRtos.read(found, Flavour.of(found).stock()).rtos();
  }

  private void moveTo(String folder) throws IOException {
    project.edit(".cproject", "\"../", "\"../../");
    project.edit(
        ".project",
        "<natures>",
        """
<linkedResources>
<link><name>Core/main.c</name><locationURI>$%7BPARENT-1-PROJECT_LOC%7D/Core/Src/main.c</locationURI></link>
<link><name>Middlewares</name><locationURI>PARENT-1-PROJECT_LOC/Middlewares</locationURI></link>
</linkedResources><natures>\
""");
    Path target = Files.createDirectory(project.folder().resolve(folder));
    for (String name : List.of(".cproject", ".project", "flash.ld")) {
      Files.move(project.folder().resolve(name), target.resolve(name));
    }
  }
}
