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

  <artifactId>icekeel-catalog</artifactId>
  <description>Where a table is: folders, catalogs, object stores, credentials, moved tables.</description>

  <dependencies>
    <dependency>
      <groupId>dev.icekeel</groupId>
      <artifactId>icekeel-table</artifactId>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>auth</artifactId>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>http-auth-aws</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.javakeyring</groupId>
      <artifactId>java-keyring</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.icekeel</groupId>
      <artifactId>icekeel-sample</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
