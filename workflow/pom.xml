<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kage</groupId>
    <artifactId>kage</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>workflow</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.kage</groupId>
      <artifactId>generator</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.kage</groupId>
      <artifactId>toolchain-adapter</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
