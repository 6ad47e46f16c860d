package dev.kage.generator;

import static dev.kage.generator.Fixture.TICKED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.generator.change.Changes;
import dev.kage.generator.change.FileChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratorTest {
  @TempDir Path scratch;
  private Fixture project;

  @BeforeEach
  void create() throws IOException {
    project = Fixture.in(scratch);
  }

  @Test
  void enablingIsIdempotentAndDisablingRestoresEveryByte() throws IOException {
    project.assertRoundTrip();
  }

  @Test
  void alsoWithCrlfByteOrderMarksAndSpacesInThePath() throws IOException {
    project = Fixture.in(scratch.resolve("my projects, & more"));
    for (String name : List.of(".cproject", ".project", "demo.ioc", "flash.ld")) {
      project.write(name, "\uFEFF" + project.read(name).replace("\n", "\r\n"));
    }
    project.assertRoundTrip();
    project.enable();
    assertFalse(project.read(".cproject").replace("\r\n", "").contains("\n"));
  }

  @Test
  void previewingWritesNothing() throws IOException {
    Map<String, String> before = project.snapshot();
    assertFalse(project.generator().enable(project.folder(), Optional.empty()).files().isEmpty());
    assertEquals(before, project.snapshot());
  }

  @Test
  void syncLeavesAProjectWithoutKageAlone() throws IOException {
    assertEquals(List.of(), project.sync().files());
  }

  @Test
  void disablingKeepsTheUsersLaterWork() throws IOException {
    String expected = project.read(".cproject").replace("USE_HAL_DRIVER", "MINE");
    project.enable();
    project.edit(".cproject", "USE_HAL_DRIVER", "MINE");
    project.append("Kage/kage.properties", "maxTasks=9\n");
    project.write("Kage/notes.txt", "mine");
    project.write("Kage-Debug/demo.elf", "");
    project.disable();
    assertEquals(expected, project.read(".cproject"));
    assertEquals(
        List.of("Kage", "Kage/kage.properties", "Kage/notes.txt"),
        project.snapshot().keySet().stream().filter(name -> name.startsWith("Kage")).toList());
  }

  @Test
  void syncMendsARegenerationThatDroppedKage() throws IOException {
    String regenerated = project.read(".cproject").replace("USE_HAL_DRIVER", "REGENERATED");
    project.enable();
    project.write(".cproject", regenerated);
    project.write("Core/Src/adc.c", "");
    assertTrue(Generator.stale(project.folder()).orElseThrow().contains(".cproject"));
    assertTrue(project.sync().buildFilesChange());
    assertTrue(project.flags("Kage-Release").get("Core/Src/adc.o").contains("-DREGENERATED"));
    assertEquals(Optional.empty(), Generator.stale(project.folder()));
  }

  @Test
  void aChangedIocIsStaleUntilTheNextSync() throws IOException {
    project.enable();
    project.edit("demo.ioc", "blink,24,128", "renamed,24,128");
    assertTrue(Generator.stale(project.folder()).orElseThrow().contains("demo.ioc"));
    assertFalse(project.sync().buildFilesChange());
    assertTrue(project.read("Kage/plan.json").contains("renamed"));
    assertEquals(Optional.empty(), Generator.stale(project.folder()));
  }

  @Test
  void aTaskCreatedInTheSourcesChangesThePlan() throws IOException {
    project.enable();
    String plan = project.read("Kage/plan.json");
    project.write("Core/Src/more.c", "void f(void) { xTaskCreate(); }");
    project.sync();
    assertFalse(plan.equals(project.read("Kage/plan.json")));
  }

  @Test
  void syncRestoresWhatACheckoutOrAnEditSpoiled() throws IOException {
    project.enable();
    Map<String, String> enabled = project.snapshot();
    Path launcher = project.folder().resolve("Kage/tools/kage-link");
    assertTrue(launcher.toFile().setExecutable(false, false));
    project.sync();
    assertTrue(Files.isExecutable(launcher));
    project.append("Kage/kage.ld", "/* edited */");
    project.write("Kage/middleware/core/left_over.c", "");
    project.sync();
    assertEquals(enabled, project.snapshot());
  }

  @Test
  void aProjectStaysCurrentAtAnotherPathWithOtherLineEnds() throws IOException {
    project.enable();
    assertFalse(project.snapshot().toString().contains(scratch.toString()));
    project.write("demo.ioc", project.read("demo.ioc").replace("\n", "\r\n"));
    Path moved = Files.move(project.folder(), scratch.resolve("elsewhere"));
    assertEquals(List.of(), project.generator().sync(moved).files());
  }

  @Test
  void stoppingAfterAnyChangeLosesNothing() throws IOException {
    project.edit(".cproject", "name=\"Core\"", "name=\"\"");
    project.append("demo.ioc", TICKED);
    Map<String, String> before = project.snapshot();
    Set<String> stock = project.flags("Debug").keySet();
    List<FileChange> all = project.enable().files();
    Map<String, String> enabled = project.snapshot();
    project.disable();
    // The changes in the middle all copy the middleware.
    for (int made = 1; made < all.size(); made += made < 6 || made > all.size() - 12 ? 1 : 5) {
      Changes part = new Changes(project.folder(), all.subList(0, made), List.of(), false);
      part.apply();
      assertEquals(stock, project.flags("Debug").keySet());
      assertTrue(Generator.stale(project.folder()).isPresent());
      if (made % 2 == 0) {
        project.enable();
        assertEquals(enabled, project.snapshot());
      }
      project.disable();
      assertEquals(before, project.snapshot());
    }
  }
}
