package dev.kage.generator.pack;

import static dev.kage.generator.Fixture.TICK;
import static dev.kage.generator.Fixture.TICKED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.generator.Fixture;
import dev.kage.generator.Refusal;
import dev.kage.generator.project.Compiler;
import dev.kage.generator.project.Element;
import dev.kage.generator.project.Project;
import dev.kage.generator.project.XmlFile;
import dev.kage.generator.settings.Setting;
import freemarker.template.Configuration;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackTest {
  @TempDir Path scratch;
  private Fixture project;

  @BeforeEach
  void create() throws IOException {
    project = Fixture.in(scratch);
  }

  @Test
  void aTickEnablesKageAndAnUntickDisablesIt() throws IOException {
    Map<String, String> before = project.snapshot();
    project.append("demo.ioc", TICKED);
    project.sync();
    assertTrue(project.build("Kage-Debug").hardened());
    assertTrue(project.read("demo.ioc").contains("UAScriptAfterPath=Kage/after-generation.cmd\n"));
    assertEquals(List.of(), project.sync().files());
    project.edit("demo.ioc", TICKED, "");
    assertTrue(project.sync().buildFilesChange());
    assertEquals(before, project.snapshot());
  }

  @Test
  void theUsersOwnScriptStays() throws IOException {
    project.edit("demo.ioc", "AfterPath=", "AfterPath=mine.bat");
    project.append("demo.ioc", TICKED);
    project.assertRoundTrip();
    project.enable();
    assertTrue(project.read("demo.ioc").contains("AfterPath=mine.bat"));
  }

  @Test
  void aPackThatIsSelectedButNotTickedDoesNothing() throws IOException {
    project.append(
        "demo.ioc", "Mcu.ThirdParty0=Kage.Kage-FreeRTOS.0.1.0\n" + TICKED.replace("true", "false"));
    assertEquals(List.of(), project.sync().files());
  }

  @Test
  void parametersAreReadWhateverThePacksVersion() throws IOException {
    String keys =
        TICKED
            + TICK
            + "trustedFiles=\"a.c,b.c\"\n"
            + TICK
            + "maxTasks=0\n"
            + TICK
            + "mainStack=2048\n";
    project.append("demo.ioc", keys.replace("0.1.0", "2.10.3"));
    assertEquals(
        Map.of(Setting.TRUSTED_FILES, "a.c,b.c", Setting.MAIN_STACK, "2048"),
        Tick.read(Project.find(project.folder())).orElseThrow().values());
  }

  @Test
  void eachParameterChangesWhatIsGenerated() throws IOException {
    Map<Setting, String> values =
        Map.ofEntries(
            Map.entry(Setting.COMPILER, "clang"),
            Map.entry(Setting.STACK_BUDGET, "4096"),
            Map.entry(Setting.MAIN_STACK, "1024"),
            Map.entry(Setting.MAX_TASKS, "9"),
            Map.entry(Setting.TASK_REGIONS, "1"),
            Map.entry(Setting.BANKS, "main"),
            Map.entry(Setting.PROTECTED_DATA, "28000"),
            Map.entry(Setting.ON_VIOLATION, "halt"),
            Map.entry(Setting.TRUSTED_FILES, "Core/Src/main.c"),
            Map.entry(Setting.TRUSTED_HANDLERS, "TIM2_IRQHandler"),
            Map.entry(Setting.BOOTLOADERS, "0x1FFF0000"),
            Map.entry(Setting.ACCEPTED_RISKS, "dma-into-stacks"));
    project.append("demo.ioc", TICKED);
    project.sync();
    String plain = project.read("demo.ioc");
    for (Setting setting : Setting.values()) {
      project.write("demo.ioc", plain);
      project.write("Kage/kage.properties", "");
      project.sync();
      project.append("demo.ioc", TICK + setting.key() + "=" + values.get(setting) + "\n");
      assertTrue(
          project.sync().files().stream()
              .anyMatch(change -> change.path().toString().matches(".*(\\.cproject|\\.json|\\.h)")),
          setting.key());
    }
  }

  @Test
  void aParameterHasOneHome() throws IOException {
    project.enable();
    project.append("demo.ioc", TICKED + TICK + "compiler=clang\n");
    assertTrue(project.sync().notes().toString().contains("sets compiler"));
    assertTrue(project.read("Kage/kage.properties").contains("\n#compiler=gcc\n"));
    assertEquals(Compiler.CLANG, project.build("Kage-Debug").compiler());
    assertThrows(
        Refusal.class,
        () -> project.generator().enable(project.folder(), Optional.of(Compiler.GCC)));
  }

  @Test
  void theArchiveIsReproducibleAndItsFilesAgree() throws IOException {
    try (FileSystem pack = pack()) {
      assertEquals(List.of(), project.generator().pack(scratch).files());
      Element pdsc = XmlFile.read(pack.getPath("Kage.Kage-FreeRTOS.pdsc")).root();
      assertTrue(Files.exists(pack.getPath(pdsc.all("file").get(0).get("name"))));
      assertTrue(Files.exists(pack.getPath(pdsc.childText("license"))));
      String stem = "STM32CubeMX/" + TICK.substring(0, TICK.length() - 1);
      Element modes = XmlFile.read(pack.getPath(stem + "_Modes.xml")).root();
      Element configs = XmlFile.read(pack.getPath(stem + "_Configs.xml")).root();
      assertEquals(TICKED, TICK + names(modes, "RefMode").get(0) + "_Checked=true\n");
      assertEquals(names(modes, "Parameter"), names(modes, "RefParameter"));
      assertEquals(Setting.values().length, names(configs, "Argument").size());
      assertTrue(names(modes, "Parameter").containsAll(names(configs, "Argument")));
      assertEquals(
          List.of("Security:KageOoFreeRTOS:$SecurityJjKageOoFreeRTOS"),
          names(configs, "Component"));
    }
  }

  @Test
  void theHeaderRendersWithTheDataModelOfCubeMx() throws IOException, TemplateException {
    try (FileSystem pack = pack()) {
      String source = Files.readString(pack.getPath("STM32CubeMX/templates/kage_ticked_h.ftl"));
      Template template = new Template("h", source, new Configuration(Configuration.VERSION_2_3_0));
      var defines =
          List.of(Map.of("name", "trustedFiles", "value", "a*/b"), Map.of("name", "banks"));
      StringWriter header = new StringWriter();
      template.process(Map.of("SWIPdatas", List.of(Map.of("defines", defines), Map.of())), header);
      assertTrue(
          header.toString().contains(" * trustedFiles = a* /b\n * banks = \n */"),
          header.toString());
    }
  }

  private FileSystem pack() throws IOException {
    project.generator().pack(scratch).apply();
    return FileSystems.newFileSystem(scratch.resolve(Pack.FILE_NAME));
  }

  private static List<String> names(Element root, String tag) {
    return root.all(tag).stream().map(element -> element.get("Name")).toList();
  }
}
