package dev.kage.generator.settings;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.kage.generator.Fixture;
import dev.kage.generator.plan.PlanRequest.Suppression;
import dev.kage.generator.project.Compiler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
  @TempDir Path scratch;
  private Fixture project;

  @BeforeEach
  void create() throws IOException {
    project = Fixture.in(scratch);
  }

  @Test
  void everySettingReachesThePlanner() throws IOException {
    project.write(
        "Kage/kage.properties",
        """
        format=1
        stackBudget = 0x1000
        onViolation=halt
        acceptedRisks=a, b
        maxTasks=
        suppress.stack-size.main.c=Measured on the bench
        """);
    var choices = SettingsFile.settings(project.folder().resolve("Kage/kage.properties")).choices();
    assertEquals(OptionalInt.of(4096), choices.stackBudget());
    assertEquals(OptionalInt.empty(), choices.maxTasks());
    assertEquals("halt", choices.onViolation());
    assertEquals(List.of("a", "b"), choices.acceptedRisks());
    assertEquals(
        List.of(new Suppression("stack-size", "main.c", "Measured on the bench")),
        choices.suppressions());
  }

  @Test
  void badSettingsAreRefusedByName() throws IOException {
    for (var bad :
        Map.of(
                "format=2", "format 2",
                "stackBudgt=1", "no setting \"stackBudgt\"",
                "stackBudget=8K", "whole number",
                "compiler=icc", "clang or gcc",
                "trustedFiles=Core/none.c", "Core/none.c",
                "suppress.stack-size.main=", "reason")
            .entrySet()) {
      project.write("Kage/kage.properties", bad.getKey());
      project.assertRefused(bad.getValue());
    }
  }

  @Test
  void theCompilerIsRecordedAndNothingElseIsTouched() throws IOException {
    project.write("Kage/kage.properties", "# mine é\r\ncompiler = gcc\r\nmaxTasks=9\r\n");
    project.generator().enable(project.folder(), Optional.of(Compiler.CLANG)).apply();
    assertEquals(
        "# mine é\r\ncompiler=clang\r\nmaxTasks=9\r\n", project.read("Kage/kage.properties"));
    project.enable();
    assertEquals(Compiler.CLANG, project.build("Kage-Debug").compiler());
  }
}
