import dev.kage.generator.Generator;
import dev.kage.generator.Refusal;
import dev.kage.generator.render.Renderer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Leaves in each project its rendered plan or its refusal, with one start of the JVM for all. */
final class PlanEach {
  private PlanEach() {}

  public static void main(String[] projects) throws IOException {
    for (String project : projects) {
      Map<String, String> files;
      try {
        files = Renderer.files(Generator.plan(Path.of(project)));
      } catch (Refusal refusal) {
        files = Map.of("refusal.txt", refusal.getMessage());
      }
      for (var file : files.entrySet()) {
        Files.writeString(Path.of(project, file.getKey()), file.getValue());
      }
    }
  }
}
