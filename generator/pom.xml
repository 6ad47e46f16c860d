<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kage</groupId>
    <artifactId>kage</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>generator</artifactId>

  <dependencies>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>org.freemarker</groupId>
      <artifactId>freemarker</artifactId>
      <version>2.3.33</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../generator-templates</directory>
        <targetPath>generator-templates</targetPath>
      </resource>
      <resource>
        <directory>../kage-middleware</directory>
        <targetPath>kage-middleware</targetPath>
      </resource>
    </resources>
  </build>
</project>
