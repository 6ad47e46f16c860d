<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<launchConfiguration type="com.st.stm32cube.ide.mcu.debug.launch.launchConfigurationType">
  <!-- As saved on Windows, with a bootloader that is flashed too and a command of the user's. -->
  <stringAttribute key="com.st.stm32cube.ide.mcu.debug.jlink.device" value="STM32L475VG"/>
  <stringAttribute key="com.st.stm32cube.ide.mcu.debug.jlink.init_speed" value="4000"/>
  <stringAttribute key="com.st.stm32cube.ide.mcu.debug.launch.loadList" value='{"fItems":[{"fIsFromMainTab":false,"fPath":"Release\\boot.elf","fProjectName":"boot","fDownload":true},{"fIsFromMainTab":true,"fPath":"Release\\meter.elf","fProjectName":"meter","fDownload":true}]}'/>
  <booleanAttribute key="com.st.stm32cube.ide.mcu.debug.launch.swd_mode" value="true"/>
  <stringAttribute key="org.eclipse.cdt.debug.gdbjtag.core.jtagDeviceId" value="com.st.stm32cube.ide.mcu.debug.jlink"/>
  <intAttribute key="org.eclipse.cdt.debug.gdbjtag.core.portNumber" value="2331"/>
  <stringAttribute key="org.eclipse.cdt.debug.gdbjtag.core.runCommands" value="monitor speed auto"/>
  <stringAttribute key="org.eclipse.cdt.launch.PROGRAM_NAME" value="Release\meter.elf"/>
  <stringAttribute key="org.eclipse.cdt.launch.PROJECT_ATTR" value="meter"/>
  <booleanAttribute key="org.eclipse.cdt.launch.PROJECT_BUILD_CONFIG_AUTO_ATTR" value="true"/>
</launchConfiguration>
