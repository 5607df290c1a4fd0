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

  <artifactId>icekeel-bench</artifactId>
  <description>Benchmarks, each beside its baseline from the same run.</description>

  <dependencies>
    <dependency>
      <groupId>dev.icekeel</groupId>
      <artifactId>icekeel-app</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.icekeel</groupId>
      <artifactId>icekeel-sample</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>icekeel-bench</finalName>
    <plugins>
      <!-- bench/run reads the class path from this file, and adds DuckDB from app/target/duckdb. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>class-path</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeArtifactIds>duckdb_jdbc</excludeArtifactIds>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
