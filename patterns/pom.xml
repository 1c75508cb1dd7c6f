<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.foldsmith</groupId>
    <artifactId>foldsmith</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>patterns</artifactId>
  <description>The shipped folds and facts, a topic a class.</description>

  <dependencies>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>dsl-annotations</artifactId>
    </dependency>
    <!-- Listed so that Maven proves the rules again when the prover changes. -->
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>processor</artifactId>
      <scope>provided</scope>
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
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.foldsmith</groupId>
              <artifactId>processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Afoldsmith.pack=dev.foldsmith.patterns.StandardRules</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Afoldsmith.keep=${project.build.directory}/matchers</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
