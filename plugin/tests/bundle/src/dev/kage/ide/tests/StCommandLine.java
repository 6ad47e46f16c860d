package dev.kage.ide.tests;

import org.eclipse.cdt.managedbuilder.core.IManagedCommandLineGenerator;
import org.eclipse.cdt.managedbuilder.core.IManagedCommandLineInfo;
import org.eclipse.cdt.managedbuilder.core.ITool;
import org.eclipse.cdt.managedbuilder.internal.core.ManagedCommandLineGenerator;

/** Makes CDT write the commands of CubeIDE's makefiles, for an STM32L475. */
public final class StCommandLine implements IManagedCommandLineGenerator {
  private static final String CPU = "-mcpu=cortex-m4 ";
  private static final String TARGET =
      " --specs=nano.specs -mfpu=fpv4-sp-d16 -mfloat-abi=hard -mthumb";
  private static final String ASSEMBLE = CPU + "%s -c -x assembler-with-cpp" + TARGET;
  private static final String COMPILE =
      CPU
          + "-std=gnu11 %s -c -ffunction-sections -fdata-sections -Wall -fstack-usage"
          + " -fcyclomatic-complexity"
          + TARGET;
  private static final String LINK =
      CPU
          + "%s --specs=nosys.specs -Wl,-Map=\"$(@:.elf=.map)\" -Wl,--gc-sections -static"
          + TARGET
          + " -u _printf_float -Wl,--start-group -lc -lm -Wl,--end-group";

  /** CubeIDE writes the list itself. Here make does, as it expands the command. */
  private static final String[] OBJECTS = {
    "$(file >objects.list,$(OBJS:%=\"%\"))@\"objects.list\" $(USER_OBJS) $(LIBS)"
  };

  @Override
  public IManagedCommandLineInfo generateCommandLineInfo(
      ITool tool,
      String command,
      String[] flags,
      String outputFlag,
      String outputPrefix,
      String output,
      String[] inputs,
      String pattern) {
    boolean link = tool.getId().contains("linker");
    String all = link ? LINK : tool.getId().contains("assembler") ? ASSEMBLE : COMPILE;
    return new ManagedCommandLineGenerator() {}.generateCommandLineInfo(
        tool,
        "arm-none-eabi-" + command,
        new String[] {
          all.formatted(String.join(" ", flags).replaceFirst("-T(/.*\\.ld)", "-T\"$1\""))
        },
        outputFlag,
        outputPrefix,
        output,
        link ? OBJECTS : inputs,
        pattern);
  }
}
