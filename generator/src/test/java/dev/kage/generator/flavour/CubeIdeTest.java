package dev.kage.generator.flavour;

import static dev.kage.generator.Fixture.KERNEL;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.generator.Fixture;
import dev.kage.generator.Generator;
import dev.kage.generator.project.Build;
import dev.kage.generator.project.Compiler;
import dev.kage.generator.project.XmlFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CubeIdeTest {
  @TempDir Path scratch;
  private Fixture project;

  @BeforeEach
  void create() throws IOException {
    project = Fixture.in(scratch);
  }

  @Test
  void aStockConfigurationGetsTheFlagsOfTheIde() throws IOException {
    assertEquals(
        "-mcpu=cortex-m4 -std=gnu11 -g3 -DUSE_HAL_DRIVER -I../Core/Inc -I../"
            + KERNEL
            + "include -I../"
            + KERNEL
            + "portable/GCC/ARM_CM4F -Os -ffunction-sections -fdata-sections -Wall"
            + " --specs=nano.specs -mfpu=fpv4-sp-d16 -mfloat-abi=hard -mthumb",
        String.join(" ", project.flags("Release").get("Core/Src/main.o")));
    assertEquals(
        "-mcpu=cortex-m4 -T../flash.ld --specs=nosys.specs -Wl,-Map=demo.map -Wl,--gc-sections"
            + " -static --specs=nano.specs -mfpu=fpv4-sp-d16 -mfloat-abi=hard -mthumb"
            + " -Wl,--start-group -lc -lm -Wl,--end-group",
        String.join(" ", project.build("Release").link().arguments()));
    assertEquals(project.folder().resolve("Release/demo.elf"), project.build("Release").image());
  }

  @Test
  void aKageConfigurationSwapsThePortAndWrapsTheLink() throws IOException {
    project.write("Core/Src/tasks.c", "");
    project.edit(".cproject", " parent=", " prebuildStep=\"echo ${ProjName}\" parent=");
    project.generator().enable(project.folder(), Optional.of(Compiler.CLANG)).apply();
    Map<String, List<String>> flags = project.flags("Kage-Debug");
    assertFalse(flags.containsKey(KERNEL + "tasks.o"));
    assertFalse(flags.containsKey(KERNEL + "portable/GCC/ARM_CM4F/port.o"));
    assertTrue(flags.keySet().containsAll(List.of(KERNEL + "list.o", "Core/Src/tasks.o")));
    String main = String.join(" ", flags.get("Core/Src/main.o"));
    assertTrue(main.contains("-DUSE_HAL_DRIVER -I../Kage ") && !main.contains("ARM_CM4F"), main);
    String trusted =
        String.join(" ", flags.get("Kage/middleware/freertos/trusted/kage_scheduler.o"));
    assertTrue(trusted.matches(".*-I../Core/Inc.* -O0 .* -fno-lto -Os .*"), trusted);
    assertFalse(flags.get("Kage/middleware/freertos/untrusted/kage_queue.o").contains("-Os"));
    Build.Managed build = project.build("Kage-Debug");
    String link = String.join(" ", build.link().arguments());
    assertTrue(link.matches(".*-T../Kage/kage.ld .*-wrapper ../Kage/tools/kage-link .*"), link);
    assertTrue(build.hardened());
    assertEquals(Compiler.CLANG, build.compiler());
    assertEquals("echo demo", build.preBuild());
    assertEquals(Compiler.GCC, project.build("Debug").compiler());
  }

  @Test
  void identifiersStayUnique() throws IOException {
    project.enable();
    List<String> ids =
        XmlFile.read(project.folder().resolve(".cproject")).root().all().stream()
            .filter(element -> element.tag().matches("cconfiguration|folderInfo|tool|option"))
            .map(element -> element.get("id"))
            .toList();
    assertEquals(ids.size(), Set.copyOf(ids).size());
  }

  @Test
  void stockConfigurationsCompileNothingOfKage() throws IOException {
    String original = project.read(".cproject");
    for (String entries :
        List.of(
            "",
            "<sourceEntries/>",
            "<sourceEntries><entry name=''/></sourceEntries>",
            "<sourceEntries><entry excluding=\"\" name=\"\"/></sourceEntries>",
            "<sourceEntries><entry excluding='Old|Older' name=''/></sourceEntries>")) {
      project.write(
          ".cproject", original.replaceAll("(?s)<sourceEntries>.*?</sourceEntries>", entries));
      Map<String, List<String>> before = project.flags("Debug");
      project.assertRoundTrip();
      project.enable();
      assertEquals(before, project.flags("Debug"));
      assertFalse(project.flags("Kage-Debug").containsKey(KERNEL + "tasks.o"));
      project.disable();
    }
  }

  @Test
  void exclusionsAndSettingsOfFilesAndFoldersCarryOver() throws IOException {
    List<String> names = List.of("old/a.c", "b_test.c", "fast/c.c", "fast/d.c");
    for (String name : names) {
      project.write("Core/" + name, "");
    }
    project.edit(".cproject", "name=\"Core\"", "excluding=\"old/|*_test.c\" name=\"Core\"");
    project.edit(
        ".cproject",
        "<!-- resources -->",
        "<fileInfo id='f.1' resourcePath='Core/fast/d.c'><tool id='t.1'"
            + " superClass='ST.tool.c.compiler.10'>"
            + Fixture.list("tool.c.compiler.option.includepaths.10", "../Own")
            + "</tool></fileInfo><folderInfo id='f.2' resourcePath='Core/fast'><option id='o.1'"
            + " superClass='ST.tool.c.compiler.option.optimization.level.10'"
            + " value='x.ofast'/><option id='o.2' superClass='ST.option.fpu.10'/></folderInfo>");
    project.enable();
    Map<String, List<String>> flags = project.flags("Kage-Debug");
    assertEquals(
        List.of("Core/Src/main.o", "Core/fast/c.o", "Core/fast/d.o"),
        flags.keySet().stream().filter(name -> name.startsWith("Core")).toList());
    assertTrue(flags.get("Core/Src/main.o").contains("-O0"));
    assertTrue(
        flags
            .get("Core/fast/c.o")
            .containsAll(List.of("-Ofast", "-mfpu=fpv4-sp-d16", "-I../Core/Inc")));
    assertTrue(flags.get("Core/fast/d.o").containsAll(List.of("-Ofast", "-I../Own", "-I../Kage")));
    assertFalse(flags.get("Core/fast/d.o").contains("-I../Core/Inc"));
  }

  @Test
  void quotesVariablesCheckBoxesAndDeadPaths() throws IOException {
    project.edit(".cproject", "USE_HAL_DRIVER", "NAME=&quot;a b&quot;");
    project.edit(
        ".cproject", "\"../Core/Inc\"", "\"&quot;${workspace_loc:/${ProjName}/No Such}&quot;\"");
    project.edit(
        ".cproject",
        "<!-- compiler -->",
        Fixture.list("tool.c.compiler.option.otherflags", "-include 'x y.h'", "-DC=${ConfigName}")
            + "<option superClass='ST.tool.c.compiler.option.w' name='Shadowing (-Wshadow)'"
            + " value='true'/><option superClass='ST.tool.c.compiler.option.fdata'"
            + " value='false'/>");
    project.enable();
    List<String> flags = project.flags("Kage-Debug").get("Core/Src/main.o");
    assertTrue(
        flags.containsAll(
            List.of("-DNAME=\"a b\"", "-I../No Such", "x y.h", "-DC=Kage-Debug", "-Wshadow")),
        flags.toString());
    assertFalse(flags.contains("-fdata-sections"));
  }

  @Test
  void cppIsCompiledOnlyInACppProject() throws IOException {
    project.write("Core/Src/view.cpp", "");
    assertFalse(project.flags("Debug").containsKey("Core/Src/view.o"));
    project.edit(
        ".project", "<natures>", "<natures><nature>org.eclipse.cdt.core.ccnature</nature>");
    project.enable();
    assertTrue(
        project
            .flags("Kage-Debug")
            .get("Core/Src/view.o")
            .containsAll(List.of("-std=gnu++14", "-fno-rtti", "-I../Kage")));
    Build.Link link = project.build("Kage-Debug").link();
    assertTrue(link.cpp() && link.arguments().containsAll(List.of("-wrapper", "-lstdc++")));
  }

  @Test
  void librariesAreInputsOfTheLink() throws IOException {
    project.write("Libs/libgfx.a", "");
    project.edit(
        ".cproject",
        "<!-- linker -->",
        Fixture.list("tool.c.linker.option.libraries", ":libgfx.a", "absent")
            + Fixture.list("tool.c.linker.option.directories", "..\\Libs"));
    Build.Link link = project.build("Debug").link();
    assertTrue(link.arguments().containsAll(List.of("-l:libgfx.a", "-labsent", "-L../Libs")));
    assertEquals(List.of(link.script(), project.folder().resolve("Libs/libgfx.a")), link.inputs());
  }

  @Test
  void anExtraConfigurationGetsATwinIfItHasTheSameScript() throws IOException {
    project.edit(
        ".cproject",
        "\t</storageModule>\n</cproject>",
        Fixture.configuration("Trace", "debug", "30", "og")
            + Fixture.configuration("InRam", "debug", "40", "og").replace("flash.ld", "ram.ld")
            + "\t</storageModule>\n</cproject>");
    assertTrue(project.enable().notes().toString().contains("InRam got no Kage configuration"));
    assertEquals(
        List.of("Debug", "Release", "Trace", "InRam", "Kage-Debug", "Kage-Release", "Kage-Trace"),
        Generator.configurations(project.folder()));
  }

  @Test
  void whatTheIdeAddsOnSavingDisturbsNoBuildAndGoesWithKage() throws IOException {
    project.enable();
    project.edit(".cproject", "<option ", "<option useByScannerDiscovery=\"false\" ");
    project.edit(
        ".cproject", "</cproject>", "<configuration configurationName=\"Kage-Debug\"/></cproject>");
    assertFalse(project.sync().buildFilesChange());
    project.disable();
    assertFalse(project.read(".cproject").contains("Kage"));
  }

  @Test
  void aWrapperThatWasRemovedComesBack() throws IOException {
    project.enable();
    project.edit(".cproject", "-wrapper ../Kage/tools/kage-link", "");
    assertTrue(project.sync().buildFilesChange());
    assertTrue(project.build("Kage-Debug").link().arguments().contains("-wrapper"));
  }
}
