<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kage</groupId>
    <artifactId>kage</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>plugin</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>core</module>
    <module>ui</module>
    <module>feature</module>
    <module>site</module>
    <module>workbench</module>
  </modules>

  <properties>
    <tycho.version>4.0.13</tycho.version>
    <!-- The Makefile leaves the payload and the target definitions here. -->
    <kage.build>${maven.multiModuleProjectDirectory}/build</kage.build>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- The platform's poms name a version that was never published. -->
      <dependency>
        <groupId>xml-apis</groupId>
        <artifactId>xml-apis-ext</artifactId>
        <version>1.3.04</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-maven-plugin</artifactId>
        <version>${tycho.version}</version>
        <extensions>true</extensions>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>target-platform-configuration</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <target>
            <file>${kage.build}/eclipse-${eclipse}.target</file>
          </target>
          <environments>
            <environment>
              <os>linux</os>
              <ws>gtk</ws>
              <arch>x86_64</arch>
            </environment>
          </environments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
