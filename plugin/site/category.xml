<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature id="dev.kage.ide"><category name="kage"/></feature>
  <category-def name="kage" label="Kage"/>
</site>
