<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.core.resources.markers" id="finding" name="Kage Finding">
    <super type="org.eclipse.core.resources.problemmarker"/>
    <super type="org.eclipse.core.resources.textmarker"/>
    <attribute name="rule"/>
    <attribute name="help"/>
    <attribute name="function"/>
    <persistent value="true"/>
  </extension>
  <extension point="org.eclipse.core.resources.markers" id="setup" name="Kage Setup">
    <super type="org.eclipse.core.resources.problemmarker"/>
  </extension>
  <extension point="org.eclipse.core.resources.markers" id="violation" name="Kage Violation">
    <super type="org.eclipse.core.resources.problemmarker"/>
    <super type="org.eclipse.core.resources.textmarker"/>
  </extension>

  <extension point="org.eclipse.debug.core.launchConfigurationTypes">
    <launchConfigurationType id="dev.kage.ide.qemu" name="Kage Firmware in QEMU" modes="run,debug"
        delegate="dev.kage.ide.core.launch.QemuLaunch"/>
  </extension>
</plugin>
