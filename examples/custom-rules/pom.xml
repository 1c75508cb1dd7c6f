<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>custom-rules</artifactId>
  <version>1.0</version>

  <properties>
    <foldsmith.version>0.1.0</foldsmith.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>dsl-annotations</artifactId>
      <version>${foldsmith.version}</version>
    </dependency>
    <!-- Golden tests run the shipped rules beside ours, as opt does. -->
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>patterns</artifactId>
      <version>${foldsmith.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>testkit</artifactId>
      <version>${foldsmith.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <compilerArgs>
            <!-- Report misspelt names even while a rule is refused. -->
            <arg>--should-stop=ifError=FLOW</arg>
          </compilerArgs>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.foldsmith</groupId>
              <artifactId>processor</artifactId>
              <version>${foldsmith.version}</version>
            </path>
            <!-- The processor looks for loops with the packs that are beside it. -->
            <path>
              <groupId>dev.foldsmith</groupId>
              <artifactId>patterns</artifactId>
              <version>${foldsmith.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
    </plugins>
  </build>
</project>
