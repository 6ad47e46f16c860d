<?xml version="1.0" encoding="UTF-8"?>
<feature id="dev.kage.ide" label="Kage for STM32CubeIDE" version="0.1.0" provider-name="Kage">
  <description>Stops control-flow hijacking in STM32 FreeRTOS firmware.</description>
  <license url="https://www.apache.org/licenses/LICENSE-2.0">Apache License, Version 2.0</license>
  <plugin id="dev.kage.ide.core" version="0.0.0"/>
  <plugin id="dev.kage.ide.ui" version="0.0.0"/>
</feature>
