package dev.kage.generator.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.generator.flavour.Payload;
import dev.kage.generator.render.Templates;
import dev.kage.generator.settings.Setting;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * The CMSIS-Pack that puts "Kage FreeRTOS" among CubeMX's software packs. A pack can't set a
 * compiler or a linker script. So it adds one source, which fails an unprotected build and says
 * what to do, and it carries the tools, whose jar holds the middleware.
 */
public final class Pack {
  static final String VERSION = "0.1.0";
  private static final LocalDate RELEASED = LocalDate.of(2027, 1, 4);
  private static final String ID = Tick.VENDOR + "." + Tick.NAME;
  private static final String CHECK = "Middlewares/Third_Party/Kage/kage_ticked.c";

  /** CubeMX takes the pack's identity from this name. */
  public static final String FILE_NAME = ID + "." + VERSION + ".pack";

  private Pack() {}

  /** The bytes of the .pack file, which are the same each time. */
  public static byte[] archive(Payload tools) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files(tools).entrySet()) {
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setTimeLocal(RELEASED.atStartOfDay());
        zip.putNextEntry(entry);
        zip.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }

  private static SortedMap<String, byte[]> files(Payload tools) throws IOException {
    SortedMap<String, byte[]> files = new TreeMap<>();
    String cubeMx = "STM32CubeMX/" + ID + "." + VERSION;
    files.put(ID + ".pdsc", render("pdsc.ftlx"));
    files.put(cubeMx + "_Modes.xml", render("modes.ftlx"));
    files.put(cubeMx + "_Configs.xml", render("configs.ftlx"));
    files.put("STM32CubeMX/templates/kage_ticked_h.ftl", resource("pack/kage_ticked_h.ftl"));
    files.put(CHECK, resource("pack/kage_ticked.c"));
    files.put("LICENSE.txt", tools.files().get("LICENSE"));
    tools.files().forEach((name, content) -> files.put("tools/" + name, content));
    return files;
  }

  private static byte[] render(String template) {
    Map<String, Object> model =
        Map.of(
            "vendor",
            Tick.VENDOR,
            "name",
            Tick.NAME,
            "version",
            VERSION,
            "released",
            RELEASED.toString(),
            "class",
            Tick.CLASS,
            "group",
            Tick.GROUP,
            "mode",
            Tick.MODE,
            "check",
            CHECK,
            "max",
            String.valueOf(Setting.MAX_NUMBER),
            "parameters",
            Stream.of(Setting.values()).map(Pack::parameter).toList());
    return Templates.render("pack/" + template, model).getBytes(UTF_8);
  }

  private static Map<String, Object> parameter(Setting setting) {
    return Map.of(
        "key", setting.key(),
        "label", setting.label(),
        "description", setting.description(),
        "form", setting.form().name(),
        "choices",
            Stream.concat(Stream.of(Tick.unset(setting)), setting.choices().stream())
                .distinct()
                .toList(),
        "unset", Tick.unset(setting));
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream in = Pack.class.getResourceAsStream("/generator-templates/" + name)) {
      return in.readAllBytes();
    }
  }
}
