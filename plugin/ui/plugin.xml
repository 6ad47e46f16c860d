<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.ui.startup">
    <startup class="dev.kage.ide.ui.Startup"/>
  </extension>

  <!-- These test the selected project, or that of the selected file, without loading a class. -->
  <extension point="org.eclipse.core.expressions.definitions">
    <definition id="dev.kage.ide.cProject">
      <adapt type="org.eclipse.core.resources.IResource">
        <test property="org.eclipse.core.resources.projectNature" value="org.eclipse.cdt.core.cnature"/>
      </adapt>
    </definition>
    <definition id="dev.kage.ide.enabled">
      <adapt type="org.eclipse.core.resources.IResource">
        <test property="org.eclipse.core.resources.projectPersistentProperty" value="dev.kage.ide.core.enabled"/>
      </adapt>
    </definition>
    <definition id="dev.kage.ide.enabledSelected">
      <with variable="selection">
        <count value="1"/>
        <iterate><reference definitionId="dev.kage.ide.enabled"/></iterate>
      </with>
    </definition>
  </extension>

  <extension point="org.eclipse.ui.commands">
    <category id="dev.kage.ide" name="Kage"/>
    <command id="dev.kage.ide.enable" name="Enable Kage" categoryId="dev.kage.ide"
        description="Add protected build configurations to the project"
        defaultHandler="dev.kage.ide.ui.commands.EnableHandler"/>
    <command id="dev.kage.ide.disable" name="Disable Kage" categoryId="dev.kage.ide"
        description="Remove Kage's files and configurations from the project"
        defaultHandler="dev.kage.ide.ui.commands.DisableHandler"/>
    <command id="dev.kage.ide.savePack" name="Save Kage's Pack for CubeMX" categoryId="dev.kage.ide"
        description="Save the software pack that adds Kage's tick box to CubeMX"
        defaultHandler="dev.kage.ide.ui.commands.SavePackHandler"/>
  </extension>

  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:project?after=additions">
      <menu id="dev.kage.ide.menu" label="Kage" mnemonic="K" icon="icons/kage.png"/>
    </menuContribution>
    <menuContribution locationURI="popup:org.eclipse.ui.popup.any?after=additions">
      <menu id="dev.kage.ide.menu" label="Kage" mnemonic="K" icon="icons/kage.png">
        <visibleWhen>
          <with variable="activeMenuSelection">
            <count value="1"/>
            <iterate>
              <adapt type="org.eclipse.core.resources.IProject">
                <reference definitionId="dev.kage.ide.cProject"/>
              </adapt>
            </iterate>
          </with>
        </visibleWhen>
      </menu>
    </menuContribution>
    <menuContribution locationURI="menu:dev.kage.ide.menu">
      <command commandId="dev.kage.ide.enable" label="Enable Kage..." mnemonic="E">
        <visibleWhen><not><reference definitionId="dev.kage.ide.enabledSelected"/></not></visibleWhen>
      </command>
      <command commandId="dev.kage.ide.disable" label="Disable Kage..." mnemonic="D">
        <visibleWhen><reference definitionId="dev.kage.ide.enabledSelected"/></visibleWhen>
      </command>
      <separator name="more" visible="true"/>
      <command commandId="org.eclipse.ui.views.showView" label="Show Memory Map and Costs" mnemonic="M">
        <parameter name="org.eclipse.ui.views.showView.viewId" value="dev.kage.ide.view"/>
      </command>
      <command commandId="dev.kage.ide.savePack" label="Save Pack for CubeMX..." mnemonic="P"/>
    </menuContribution>
    <!-- The same again, since a context menu takes only contributions of its own scheme. -->
    <menuContribution locationURI="popup:dev.kage.ide.menu">
      <command commandId="dev.kage.ide.enable" label="Enable Kage..." mnemonic="E">
        <visibleWhen><not><reference definitionId="dev.kage.ide.enabledSelected"/></not></visibleWhen>
      </command>
      <command commandId="dev.kage.ide.disable" label="Disable Kage..." mnemonic="D">
        <visibleWhen><reference definitionId="dev.kage.ide.enabledSelected"/></visibleWhen>
      </command>
      <separator name="more" visible="true"/>
      <command commandId="org.eclipse.ui.views.showView" label="Show Memory Map and Costs" mnemonic="M">
        <parameter name="org.eclipse.ui.views.showView.viewId" value="dev.kage.ide.view"/>
      </command>
      <command commandId="dev.kage.ide.savePack" label="Save Pack for CubeMX..." mnemonic="P"/>
    </menuContribution>
  </extension>

  <extension point="org.eclipse.ui.newWizards">
    <category id="dev.kage.ide" name="Kage"/>
    <wizard id="dev.kage.ide.newProject" name="Kage FreeRTOS Project" category="dev.kage.ide"
        class="dev.kage.ide.ui.commands.NewProjectWizard" icon="icons/kage.png" project="true">
      <description>Create a FreeRTOS project for the B-L475E-IOT01A board, which QEMU also runs.</description>
    </wizard>
  </extension>

  <extension point="org.eclipse.ui.propertyPages">
    <page id="dev.kage.ide.properties" name="Kage" class="dev.kage.ide.ui.settings.SettingsPage">
      <enabledWhen>
        <adapt type="org.eclipse.core.resources.IProject">
          <reference definitionId="dev.kage.ide.enabled"/>
        </adapt>
      </enabledWhen>
    </page>
  </extension>
  <extension point="org.eclipse.ui.preferencePages">
    <page id="dev.kage.ide.preferences" name="Kage" class="dev.kage.ide.ui.settings.ToolsPage"/>
  </extension>
  <extension point="org.eclipse.ui.decorators">
    <decorator id="dev.kage.ide.trusted" label="Kage Trusted Files" lightweight="true" state="true"
        adaptable="true" class="dev.kage.ide.ui.settings.TrustDecorator">
      <description>Marks the sources that Kage trusts, and so leaves unhardened.</description>
      <enablement><objectClass name="org.eclipse.core.resources.IResource"/></enablement>
    </decorator>
  </extension>

  <extension point="org.eclipse.ui.ide.markerResolution">
    <markerResolutionGenerator markerType="dev.kage.ide.core.finding" class="dev.kage.ide.ui.fixes.QuickFixes"/>
  </extension>

  <extension point="org.eclipse.ui.views">
    <category id="dev.kage.ide" name="Kage"/>
    <view id="dev.kage.ide.view" name="Kage" category="dev.kage.ide" icon="icons/kage.png"
        class="dev.kage.ide.ui.view.KageView"/>
  </extension>
  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="org.eclipse.cdt.ui.CPerspective">
      <view id="dev.kage.ide.view" relative="org.eclipse.ui.views.ProblemView" relationship="stack" visible="false"/>
      <viewShortcut id="dev.kage.ide.view"/>
      <newWizardShortcut id="dev.kage.ide.newProject"/>
    </perspectiveExtension>
  </extension>

  <extension point="org.eclipse.debug.ui.launchConfigurationTypeImages">
    <launchConfigurationTypeImage id="dev.kage.ide.qemu" configTypeID="dev.kage.ide.qemu" icon="icons/kage.png"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchConfigurationTabGroups">
    <launchConfigurationTabGroup id="dev.kage.ide.qemu" type="dev.kage.ide.qemu"
        description="Run the project's active Kage configuration on an emulated B-L475E-IOT01A board."
        class="dev.kage.ide.ui.launch.QemuTabs"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchShortcuts">
    <shortcut id="dev.kage.ide.board" label="Kage Firmware on the Board" modes="debug" icon="icons/kage.png"
        class="dev.kage.ide.ui.launch.BoardShortcut">
      <contextualLaunch><enablement><reference definitionId="dev.kage.ide.enabledSelected"/></enablement></contextualLaunch>
    </shortcut>
    <shortcut id="dev.kage.ide.qemu" label="Kage Firmware in QEMU" modes="run,debug" icon="icons/kage.png"
        class="dev.kage.ide.ui.launch.QemuShortcut">
      <contextualLaunch><enablement><reference definitionId="dev.kage.ide.enabledSelected"/></enablement></contextualLaunch>
    </shortcut>
  </extension>
  <extension point="org.eclipse.debug.core.statusHandlers">
    <statusHandler id="dev.kage.ide.violation" plugin="dev.kage.ide.core" code="1"
        class="dev.kage.ide.ui.launch.ViolationPrompt"/>
  </extension>
</plugin>
