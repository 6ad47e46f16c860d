package dev.kage.generator.flavour;

import static dev.kage.generator.Fixture.KERNEL;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.generator.Fixture;
import dev.kage.generator.Generator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MakeAndCMakeTest {
  @TempDir Path scratch;
  private Fixture project;

  @BeforeEach
  void create() throws IOException {
    project = Fixture.in(scratch);
  }

  @Test
  void aMakefileIsNeverEdited() throws IOException {
    makefile();
    project.assertRoundTrip();
    String makefile = project.read("Makefile");
    project.enable();
    assertEquals(makefile, project.read("Makefile"));
    assertTrue(project.read("Kage/kage.mk").contains("tasks.c port.c)"));
    assertEquals(
        project.folder().resolve("out/demo.elf"),
        Generator.build(project.folder(), "Debug").image());
    assertEquals(
        project.folder().resolve("Kage-Debug/demo.elf"),
        Generator.build(project.folder(), "Kage-Debug").image());
  }

  @Test
  void theUsersOwnGnuMakefileIsLeftAlone() throws IOException {
    makefile();
    project.write("GNUmakefile", "all:\n");
    project.assertRefused("GNUmakefile exists");
    assertEquals(List.of(), project.disable().files());
  }

  @Test
  void aMakefileOfAnotherShapeIsRefused() throws IOException {
    makefile();
    project.edit("Makefile", "LDSCRIPT", "SCRIPT");
    project.assertRefused("does not define LDSCRIPT");
  }

  @Test
  void cmakeGetsOneLineWhateverTheFileEndsWith() throws IOException {
    project.edit("demo.ioc", "STM32CubeIDE", "CMake");
    project.write(
        "cmake/gcc-arm-none-eabi.cmake", "set(FLAGS \"-T \\\"${CMAKE_SOURCE_DIR}/flash.ld\\\"\")");
    project.write(
        "cmake/stm32cubemx/CMakeLists.txt",
        "set(Src ../../"
            + KERNEL
            + "list.c ${CMAKE_CURRENT_SOURCE_DIR}/../../"
            + KERNEL
            + "tasks.c)");
    for (String end : List.of("", "\n", "\r\n")) {
      project.write("CMakeLists.txt", "set(CMAKE_PROJECT_NAME demo)" + end);
      project.assertRoundTrip();
    }
    project.enable();
    assertTrue(project.read("Kage/build.cmake").contains("/" + KERNEL + "tasks.c\""));
    project.append("CMakeLists.txt", "# mine\r\n");
    project.disable();
    assertEquals("set(CMAKE_PROJECT_NAME demo)\r\n# mine\r\n", project.read("CMakeLists.txt"));
  }

  private void makefile() throws IOException {
    project.edit("demo.ioc", "STM32CubeIDE", "Makefile");
    project.write(
        "Makefile",
        """
        TARGET = demo
        BUILD_DIR := out # not build
        RTOS = Middlewares/Third_Party/FreeRTOS/Source
        C_SOURCES = $(RTOS)/tasks.c \\
          $(RTOS)/list.c
        C_SOURCES += $(RTOS)/portable/GCC/ARM_CM4F/port.c
        C_INCLUDES = -ICore/Inc -I$(RTOS)/include
        LDSCRIPT = flash.ld
        OBJECTS = $(addprefix $(BUILD_DIR)/,$(notdir $(C_SOURCES:.c=.o)))
        """);
  }
}
