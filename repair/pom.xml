<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.icekeel</groupId>
    <artifactId>icekeel</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>icekeel-repair</artifactId>
  <description>Plans the repair of a broken table, and writes it to a local folder.</description>

  <dependencies>
    <dependency>
      <groupId>dev.icekeel</groupId>
      <artifactId>icekeel-diagnose</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>iceberg-parquet</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>iceberg-orc</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.icekeel</groupId>
      <artifactId>icekeel-sample</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
