<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.foldsmith</groupId>
    <artifactId>foldsmith</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>dsl-annotations</artifactId>
  <description>The annotations and typed vocabulary that rule authors import.</description>

  <dependencies>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>generated-runtime</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <!-- The processor inlines helper methods from their source. -->
      <resource>
        <directory>src/main/java</directory>
        <targetPath>foldsmith_helpers</targetPath>
      </resource>
    </resources>
  </build>
</project>
