<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.foldsmith</groupId>
    <artifactId>foldsmith</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>examples</artifactId>
  <description>Runs the examples and the tutorial as a user would, on the packaged jars.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <jar.skipIfEmpty>true</jar.skipIfEmpty>
  </properties>

  <!-- The tests only run these, in other processes. They are listed so as to be packaged first. -->
  <dependencies>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>optimizer</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <foldsmith.version>${project.version}</foldsmith.version>
            <maven.home>${maven.home}</maven.home>
            <maven.cache>${settings.localRepository}</maven.cache>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>examples</id>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>**/*IT.java</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
