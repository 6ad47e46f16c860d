<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.ui.startup">
    <startup class="dev.kage.ide.tests.Runner"/>
  </extension>

  <!-- The rest stands in for ST's closed plugins. Its identifiers are those in real projects' files,
       and workbench.py fills in their common prefix. -->
  <extension point="org.eclipse.core.resources.natures" id="com.st.stm32cube.ide.mcu.MCUProjectNature"/>
  <extension point="org.eclipse.core.resources.natures" id="com.st.stm32cube.ide.mcu.MCUCubeProjectNature"/>
  <extension point="org.eclipse.core.resources.natures" id="com.st.stm32cube.ide.mcu.MCUSingleCpuProjectNature"/>
  <extension point="org.eclipse.core.resources.natures" id="com.st.stm32cube.ide.mcu.MCURootProjectNature"/>

  <extension point="org.eclipse.debug.core.launchConfigurationTypes">
    <launchConfigurationType id="com.st.stm32cube.ide.mcu.debug.launch.launchConfigurationType"
        name="STM32 C/C++ Application" modes="debug"/>
  </extension>

  <extension point="org.eclipse.cdt.managedbuilder.core.buildDefinitions" id="toolchain">
    <managedBuildRevision fileVersion="4.0.0"/>
    <toolChain id="@ST@.toolchain" name="MCU ARM GCC" isAbstract="true" osList="all" archList="all"
        targetTool="@ST@.tool.c.linker">
      <optionCategory id="@ST@.category" name="MCU Settings"/>
      <option id="@ST@.option.target_mcu" category="@ST@.category" valueType="string"/>
      <option id="@ST@.option.target_board" category="@ST@.category" valueType="string"/>
      <option id="@ST@.option.target_cpuid" category="@ST@.category" valueType="string"/>
      <option id="@ST@.option.target_coreid" category="@ST@.category" valueType="string"/>
      <option id="@ST@.option.nanoprintffloat" category="@ST@.category" valueType="boolean"/>
      <option id="@ST@.option.fpu" category="@ST@.category" valueType="enumerated">
        <enumeratedOptionValue id="@ST@.option.fpu.value.fpv4-sp-d16" name="fpv4-sp-d16" command="-mfpu=fpv4-sp-d16"/>
      </option>
      <option id="@ST@.option.floatabi" category="@ST@.category" valueType="enumerated">
        <enumeratedOptionValue id="@ST@.option.floatabi.value.hard" name="hard" command="-mfloat-abi=hard"/>
      </option>
      <targetPlatform id="@ST@.targetplatform" binaryParser="org.eclipse.cdt.core.ELF" osList="all" archList="all"/>
      <builder id="@ST@.builder" name="Gnu Make Builder" command="make" parallelBuildCmd="-j*"
          buildfileGenerator="org.eclipse.cdt.managedbuilder.makegen.gnu.GnuMakefileGenerator"/>
      <tool id="@ST@.tool.assembler" name="MCU GCC Assembler" command="gcc" outputFlag="-o"
          commandLinePattern="${COMMAND} ${FLAGS} ${OUTPUT_FLAG} ${OUTPUT_PREFIX}${OUTPUT} ${INPUTS}"
          commandLineGenerator="dev.kage.ide.tests.StCommandLine" errorParsers="org.eclipse.cdt.core.GASErrorParser">
        <option id="@ST@.tool.assembler.option.debuglevel" valueType="enumerated">
          <enumeratedOptionValue id="@ST@.tool.assembler.option.debuglevel.value.g0" name="g0" command="-g0"/>
          <enumeratedOptionValue id="@ST@.tool.assembler.option.debuglevel.value.g" name="g" command="-g"/>
          <enumeratedOptionValue id="@ST@.tool.assembler.option.debuglevel.value.g3" name="g3" command="-g3" isDefault="true"/>
        </option>
        <option id="@ST@.tool.assembler.option.definedsymbols" valueType="definedSymbols" command="-D"/>
        <option id="@ST@.tool.assembler.option.includepaths" valueType="includePath" command="-I"/>
        <inputType id="@ST@.tool.assembler.input" sources="s,S"
            dependencyCalculator="org.eclipse.cdt.managedbuilder.makegen.gnu.DefaultGCCDependencyCalculator2"/>
        <outputType id="@ST@.tool.assembler.output" outputs="o" buildVariable="OBJS"/>
      </tool>
      <tool id="@ST@.tool.c.compiler" name="MCU GCC Compiler" command="gcc" outputFlag="-o"
          commandLinePattern="${COMMAND} ${INPUTS} ${FLAGS} ${OUTPUT_FLAG} ${OUTPUT_PREFIX}${OUTPUT}"
          commandLineGenerator="dev.kage.ide.tests.StCommandLine" errorParsers="org.eclipse.cdt.core.GCCErrorParser">
        <option id="@ST@.tool.c.compiler.option.debuglevel" valueType="enumerated">
          <enumeratedOptionValue id="@ST@.tool.c.compiler.option.debuglevel.value.g0" name="g0" command="-g0"/>
          <enumeratedOptionValue id="@ST@.tool.c.compiler.option.debuglevel.value.g" name="g" command="-g"/>
          <enumeratedOptionValue id="@ST@.tool.c.compiler.option.debuglevel.value.g3" name="g3" command="-g3" isDefault="true"/>
        </option>
        <option id="@ST@.tool.c.compiler.option.definedsymbols" valueType="definedSymbols" command="-D"/>
        <option id="@ST@.tool.c.compiler.option.includepaths" valueType="includePath" command="-I"/>
        <option id="@ST@.tool.c.compiler.option.optimization.level" valueType="enumerated">
          <enumeratedOptionValue id="@ST@.tool.c.compiler.option.optimization.level.value.o0" name="o0" command="-O0" isDefault="true"/>
          <enumeratedOptionValue id="@ST@.tool.c.compiler.option.optimization.level.value.og" name="og" command="-Og"/>
          <enumeratedOptionValue id="@ST@.tool.c.compiler.option.optimization.level.value.o2" name="o2" command="-O2"/>
          <enumeratedOptionValue id="@ST@.tool.c.compiler.option.optimization.level.value.os" name="os" command="-Os"/>
        </option>
        <option id="@ST@.tool.c.compiler.option.otherflags" valueType="stringList"/>
        <inputType id="@ST@.tool.c.compiler.input.c" sources="c" languageId="org.eclipse.cdt.core.gcc"
            dependencyCalculator="org.eclipse.cdt.managedbuilder.makegen.gnu.DefaultGCCDependencyCalculator2"/>
        <outputType id="@ST@.tool.c.compiler.output" outputs="o" buildVariable="OBJS"/>
      </tool>
      <tool id="@ST@.tool.c.linker" name="MCU GCC Linker" command="gcc" outputFlag="-o" natureFilter="cnature"
          commandLinePattern="${COMMAND} ${OUTPUT_FLAG} ${OUTPUT_PREFIX}${OUTPUT} ${INPUTS} ${FLAGS}"
          commandLineGenerator="dev.kage.ide.tests.StCommandLine" errorParsers="org.eclipse.cdt.core.GLDErrorParser">
        <option id="@ST@.tool.c.linker.option.script" valueType="string" command="-T" browseType="file"/>
        <option id="@ST@.tool.c.linker.option.otherflags" valueType="stringList"/>
        <inputType id="@ST@.tool.c.linker.input" sources="o" multipleOfType="true" buildVariable="OBJS"/>
        <!-- In ST's makefiles, the image depends on its linker script. Tests build no stock image. -->
        <inputType id="@ST@.tool.c.linker.script">
          <additionalInput kind="additionaldependency" paths="Kage/kage.ld"/>
        </inputType>
        <outputType id="@ST@.tool.c.linker.output" outputs="elf" buildVariable="EXECUTABLES"/>
      </tool>
      <tool id="@ST@.tool.cpp.compiler" name="Unused" command="g++" natureFilter="ccnature">
        <option id="@ST@.tool.cpp.compiler.option.includepaths" valueType="includePath" command="-I"/>
      </tool>
      <tool id="@ST@.tool.cpp.linker" name="Unused" command="g++" natureFilter="ccnature">
        <option id="@ST@.tool.cpp.linker.option.script" valueType="string" command="-T"/>
        <option id="@ST@.tool.cpp.linker.option.otherflags" valueType="stringList"/>
      </tool>
    </toolChain>
    <projectType id="@ST@.target.exe" buildArtefactType="org.eclipse.cdt.build.core.buildArtefactType.exe">
      <configuration id="@ST@.config.exe.debug" name="Debug" cleanCommand="rm -rf" artifactExtension="elf">
        <toolChain id="@ST@.toolchain.exe.debug" superClass="@ST@.toolchain" isAbstract="false"/>
      </configuration>
      <configuration id="@ST@.config.exe.release" name="Release" cleanCommand="rm -rf" artifactExtension="elf">
        <toolChain id="@ST@.toolchain.exe.release" superClass="@ST@.toolchain" isAbstract="false"/>
      </configuration>
    </projectType>
  </extension>
</plugin>
