package dev.kage.ide.core.launch;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.kage.generator.project.Build;
import dev.kage.generator.project.ProjectFiles;
import dev.kage.ide.core.Cdt;
import dev.kage.ide.core.KageProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;

/** Sets the attributes of a launch of ST's type, or of the CDT type from which that descends. */
record GdbLaunch(KageProject kage, ILaunchConfigurationWorkingCopy launch) {
  private static final String MAIN_PROGRAM_ONLY =
      "{fItems:[{fIsFromMainTab:true,fPerformBuild:true,fDownload:true,fLoadSymbols:true}]}";

  /** Makes the launch build, flash and debug a protected image. The probe's settings stay. */
  void load(Build build) throws IOException, CoreException {
    String before = launch.getAttribute(Keys.PROGRAM, "");
    String program = ProjectFiles.relative(kage.folder().toRealPath(), build.image());
    launch.setAttribute(Keys.PROGRAM, program);
    launch.setAttribute(Keys.CDT + "PROJECT_BUILD_CONFIG_AUTO_ATTR", false);
    launch.setAttribute(
        Keys.CDT + "PROJECT_BUILD_CONFIG_ID_ATTR",
        new Cdt(kage.project()).idOf(build.name()).orElse(""));
    if (launch.hasAttribute(Keys.LOAD_LIST)) {
      launch.setAttribute(Keys.LOAD_LIST, loadList(before, program));
    } else {
      for (String use : List.of("Image", "Symbols")) {
        launch.setAttribute(Keys.JTAG + "useProjBinaryFor" + use, true);
        launch.setAttribute(Keys.JTAG + "useFileFor" + use, false);
      }
    }
    String own = launch.getAttribute(Keys.RUN_COMMANDS, "");
    launch.setAttribute(Keys.RUN_COMMANDS, (ViolationWatch.command(kage) + "\n" + own).strip());
  }

  GdbLaunch throughStLink() {
    connect("com.st.stm32cube.ide.mcu.debug.stlink", "localhost", 61234, "arm-none-eabi-gdb");
    set(
        Keys.ST,
        Map.of(
            "formatVersion",
            2,
            "ip_address_local",
            "localhost",
            "loadList",
            MAIN_PROGRAM_ONLY,
            "remoteCommand",
            "target remote",
            "startServer",
            true,
            "swd_mode",
            true,
            "useRemoteTarget",
            true));
    return this;
  }

  /** QEMU has loaded the image already. */
  GdbLaunch throughQemu(String host, int port, Path gdb) {
    connect(Keys.JTAG + "jtagdevice.genericDevice", host, port, gdb.toString());
    launch.setAttribute(Keys.JTAG + "loadImage", false);
    return this;
  }

  private void connect(String device, String host, int port, String gdb) {
    set(
        Keys.JTAG,
        Map.of(
            "jtagDeviceId",
            device,
            "ipAddress",
            host,
            "portNumber",
            port,
            "setStopAt",
            true,
            "stopAt",
            "main",
            "setResume",
            true));
    launch.setAttribute(Keys.CDT + "DEBUGGER_START_MODE", "remote");
    launch.setAttribute(Keys.GDB, gdb);
  }

  private void set(String prefix, Map<String, Object> values) {
    values.forEach((key, value) -> launch.setAttribute(prefix + key, value));
  }

  /** ST names the program a second time, in a list that may also hold a bootloader. */
  private String loadList(String before, String program) throws CoreException {
    JsonElement list = JsonParser.parseString(launch.getAttribute(Keys.LOAD_LIST, ""));
    for (JsonElement element : list.getAsJsonObject().getAsJsonArray("fItems")) {
      JsonObject item = element.getAsJsonObject();
      if (holds(item, "fIsFromMainTab", "true")
          || holds(item, "fProjectName", kage.name()) && holds(item, "fPath", before)) {
        item.addProperty("fPath", program);
        item.addProperty("fProjectName", kage.name());
      }
    }
    return list.toString();
  }

  private static boolean holds(JsonObject item, String key, String value) {
    return item.has(key) && item.get(key).getAsString().equals(value);
  }
}
