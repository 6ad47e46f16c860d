package dev.kage.adapter.harden;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Tiny functions, before and after. The plan is src/test/resources/plan.json. */
class PassesTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/hardened.txt", delimiterString = "=>")
  void hardens(String source, String hardened) throws IOException {
    assertEquals(hardened, Hardened.listing(source, folder));
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/refused.txt", delimiterString = "=>")
  void refuses(String source, String cause) throws IOException {
    String result = Hardened.listing(source, folder);
    assertTrue(result.contains(cause), result);
  }
}
