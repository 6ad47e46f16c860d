<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kage</groupId>
    <artifactId>kage</artifactId>
    <version>0.1.0</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>plugin-lint</artifactId>
  <description>Shows PMD all of the plugin's sources, without resolving an Eclipse for them.</description>

  <properties>
    <maven.main.skip>true</maven.main.skip>
  </properties>

  <build>
    <sourceDirectory>..</sourceDirectory>
  </build>
</project>
