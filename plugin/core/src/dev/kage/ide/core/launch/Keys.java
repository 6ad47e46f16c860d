package dev.kage.ide.core.launch;

/** Names that CDT, ST and Kage give to launch types and their attributes. */
public final class Keys {
  public static final String QEMU_TYPE = "dev.kage.ide.qemu";
  public static final String PROJECT = "org.eclipse.cdt.launch.PROJECT_ATTR";

  static final String CDT = "org.eclipse.cdt.launch.";
  static final String PROGRAM = CDT + "PROGRAM_NAME";
  static final String GDB = "org.eclipse.cdt.dsf.gdb.DEBUG_NAME";

  static final String JTAG = "org.eclipse.cdt.debug.gdbjtag.core.";
  static final String JTAG_TYPE = "org.eclipse.cdt.debug.gdbjtag.launchConfigurationType";
  static final String RUN_COMMANDS = JTAG + "runCommands";

  static final String ST = "com.st.stm32cube.ide.mcu.debug.launch.";
  static final String ST_TYPE = ST + "launchConfigurationType";
  static final String LOAD_LIST = ST + "loadList";

  /** Marks a launch that Kage made. It holds the name of the user's own, if there was one. */
  static final String ORIGIN = "dev.kage.ide.origin";

  private Keys() {}
}
