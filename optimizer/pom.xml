<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.foldsmith</groupId>
    <artifactId>foldsmith</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>optimizer</artifactId>
  <description>The command line, the Java API and the shipped jar.</description>

  <dependencies>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>generated-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>patterns</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>processor</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
