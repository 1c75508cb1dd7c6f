<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.foldsmith</groupId>
    <artifactId>foldsmith</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>fuzzer</artifactId>
  <description>Tests opt and llc on seeded random programs. Not shipped.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>optimizer</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.8</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>fuzzer</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Main-Class>dev.foldsmith.fuzz.Main</Main-Class>
              <Class-Path>../../optimizer/target/foldsmith.jar</Class-Path>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
