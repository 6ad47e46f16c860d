<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<?fileVersion 4.0.0?><cproject storage_type_id="org.eclipse.cdt.core.XmlProjectDescriptionStorage">
	<storageModule moduleId="org.eclipse.cdt.core.settings">
@CONFIGURATIONS@	</storageModule>
	<storageModule moduleId="cdtBuildSystem" version="4.0.0">
		<project id="@NAME@.null.1" name="@NAME@"/>
	</storageModule>
</cproject>
