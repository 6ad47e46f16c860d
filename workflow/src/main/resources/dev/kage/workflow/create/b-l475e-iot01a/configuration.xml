		<cconfiguration id="@ST@.config.exe.@KIND@.@SERIAL@">
			<storageModule buildSystemId="org.eclipse.cdt.managedbuilder.core.configurationDataProvider" id="@ST@.config.exe.@KIND@.@SERIAL@" moduleId="org.eclipse.cdt.core.settings" name="@CONFIGURATION@">
				<externalSettings/>
				<extensions>
					<extension id="org.eclipse.cdt.core.ELF" point="org.eclipse.cdt.core.BinaryParser"/>
					<extension id="org.eclipse.cdt.core.CWDLocator" point="org.eclipse.cdt.core.ErrorParser"/>
					<extension id="org.eclipse.cdt.core.GASErrorParser" point="org.eclipse.cdt.core.ErrorParser"/>
					<extension id="org.eclipse.cdt.core.GCCErrorParser" point="org.eclipse.cdt.core.ErrorParser"/>
					<extension id="org.eclipse.cdt.core.GLDErrorParser" point="org.eclipse.cdt.core.ErrorParser"/>
					<extension id="org.eclipse.cdt.core.GmakeErrorParser" point="org.eclipse.cdt.core.ErrorParser"/>
				</extensions>
			</storageModule>
			<storageModule moduleId="cdtBuildSystem" version="4.0.0">
				<configuration artifactExtension="elf" artifactName="${ProjName}" buildArtefactType="org.eclipse.cdt.build.core.buildArtefactType.exe" buildProperties="org.eclipse.cdt.build.core.buildArtefactType=org.eclipse.cdt.build.core.buildArtefactType.exe,org.eclipse.cdt.build.core.buildType=org.eclipse.cdt.build.core.buildType.@KIND@" cleanCommand="rm -rf" id="@ST@.config.exe.@KIND@.@SERIAL@" name="@CONFIGURATION@" parent="@ST@.config.exe.@KIND@">
					<folderInfo id="@ST@.config.exe.@KIND@.@SERIAL@." name="/" resourcePath="">
						<toolChain id="@ST@.toolchain.exe.@KIND@.@SERIAL@" name="MCU ARM GCC" superClass="@ST@.toolchain.exe.@KIND@">
							<option id="@ST@.option.target_mcu.@SERIAL@" superClass="@ST@.option.target_mcu" value="STM32L475VGTx" valueType="string"/>
							<option id="@ST@.option.target_board.@SERIAL@" superClass="@ST@.option.target_board" value="B-L475E-IOT01A1" valueType="string"/>
							<option id="@ST@.option.target_cpuid.@SERIAL@" superClass="@ST@.option.target_cpuid" value="0" valueType="string"/>
							<option id="@ST@.option.target_coreid.@SERIAL@" superClass="@ST@.option.target_coreid" value="0" valueType="string"/>
							<option id="@ST@.option.fpu.@SERIAL@" superClass="@ST@.option.fpu" value="@ST@.option.fpu.value.fpv4-sp-d16" valueType="enumerated"/>
							<option id="@ST@.option.floatabi.@SERIAL@" superClass="@ST@.option.floatabi" value="@ST@.option.floatabi.value.hard" valueType="enumerated"/>
							<option id="@ST@.option.nanoprintffloat.@SERIAL@" superClass="@ST@.option.nanoprintffloat" value="true" valueType="boolean"/>
							<targetPlatform archList="all" binaryParser="org.eclipse.cdt.core.ELF" id="@ST@.targetplatform.@SERIAL@" osList="all" superClass="@ST@.targetplatform"/>
							<builder buildPath="${workspace_loc:/${ProjName}}/@CONFIGURATION@" id="@ST@.builder.@SERIAL@" managedBuildOn="true" parallelBuildOn="true" parallelizationNumber="optimal" superClass="@ST@.builder"/>
							<tool id="@ST@.tool.assembler.@SERIAL@" superClass="@ST@.tool.assembler">
								<option id="@ST@.tool.assembler.option.debuglevel.@SERIAL@" superClass="@ST@.tool.assembler.option.debuglevel" value="@ST@.tool.assembler.option.debuglevel.value.g" valueType="enumerated"/>
								<inputType id="@ST@.tool.assembler.input.@SERIAL@" superClass="@ST@.tool.assembler.input"/>
							</tool>
							<tool id="@ST@.tool.c.compiler.@SERIAL@" superClass="@ST@.tool.c.compiler">
								<option id="@ST@.tool.c.compiler.option.debuglevel.@SERIAL@" superClass="@ST@.tool.c.compiler.option.debuglevel" value="@ST@.tool.c.compiler.option.debuglevel.value.g" valueType="enumerated"/>
								<option id="@ST@.tool.c.compiler.option.optimization.level.@SERIAL@" superClass="@ST@.tool.c.compiler.option.optimization.level" value="@ST@.tool.c.compiler.option.optimization.level.value.@LEVEL@" valueType="enumerated"/>
								<option id="@ST@.tool.c.compiler.option.definedsymbols.@SERIAL@" superClass="@ST@.tool.c.compiler.option.definedsymbols" valueType="definedSymbols">
									<listOptionValue builtIn="false" value="@SYMBOL@"/>
									<listOptionValue builtIn="false" value="STM32L475xx"/>
									<listOptionValue builtIn="false" value="USE_HAL_DRIVER"/>
								</option>
								<option id="@ST@.tool.c.compiler.option.includepaths.@SERIAL@" superClass="@ST@.tool.c.compiler.option.includepaths" valueType="includePath">
									<listOptionValue builtIn="false" value="../Core/Inc"/>
									<listOptionValue builtIn="false" value="../Drivers/STM32L4xx_HAL_Driver/Inc"/>
									<listOptionValue builtIn="false" value="../Drivers/CMSIS/Device/ST/STM32L4xx/Include"/>
									<listOptionValue builtIn="false" value="../Drivers/CMSIS/Include"/>
									<listOptionValue builtIn="false" value="../Middlewares/Third_Party/FreeRTOS/Source/include"/>
									<listOptionValue builtIn="false" value="../Middlewares/Third_Party/FreeRTOS/Source/portable/GCC/ARM_CM4F"/>
								</option>
								<inputType id="@ST@.tool.c.compiler.input.c.@SERIAL@" superClass="@ST@.tool.c.compiler.input.c"/>
							</tool>
							<tool id="@ST@.tool.c.linker.@SERIAL@" superClass="@ST@.tool.c.linker">
								<option id="@ST@.tool.c.linker.option.script.@SERIAL@" superClass="@ST@.tool.c.linker.option.script" value="${workspace_loc:/${ProjName}/STM32L475VGTX_FLASH.ld}" valueType="string"/>
								<inputType id="@ST@.tool.c.linker.input.@SERIAL@" superClass="@ST@.tool.c.linker.input">
									<additionalInput kind="additionalinputdependency" paths="$(USER_OBJS)"/>
									<additionalInput kind="additionalinput" paths="$(LIBS)"/>
								</inputType>
							</tool>
						</toolChain>
					</folderInfo>
					<sourceEntries>
						<entry flags="VALUE_WORKSPACE_PATH|RESOLVED" kind="sourcePath" name="Core"/>
						<entry flags="VALUE_WORKSPACE_PATH|RESOLVED" kind="sourcePath" name="Drivers"/>
						<entry flags="VALUE_WORKSPACE_PATH|RESOLVED" kind="sourcePath" name="Middlewares"/>
					</sourceEntries>
				</configuration>
			</storageModule>
			<storageModule moduleId="org.eclipse.cdt.core.externalSettings"/>
		</cconfiguration>
