<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.fbcp</groupId>
    <artifactId>fbcp</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bcp-cli</artifactId>
  <description>The fbcp command</description>

  <dependencies>
    <dependency>
      <groupId>io.github.fbcp</groupId>
      <artifactId>bcp-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.fbcp</groupId>
      <artifactId>bcp-local</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
