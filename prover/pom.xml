<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.foldsmith</groupId>
    <artifactId>foldsmith</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>prover</artifactId>
  <description>Refinement proofs and counterexamples, on Z3.</description>

  <dependencies>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>generated-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.aqua</groupId>
      <artifactId>z3-turnkey</artifactId>
    </dependency>
  </dependencies>
</project>
