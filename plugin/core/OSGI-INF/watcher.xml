<?xml version="1.0" encoding="UTF-8"?>
<scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="dev.kage.ide.core.Watcher"
    immediate="true" activate="start" deactivate="stop">
  <implementation class="dev.kage.ide.core.Watcher"/>
  <reference name="workspace" interface="org.eclipse.core.resources.IWorkspace" field="workspace"/>
</scr:component>
