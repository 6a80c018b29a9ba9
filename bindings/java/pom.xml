<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>chanfast</groupId>
  <artifactId>chanfast</artifactId>
  <version>0.2.0</version>
  <description>A fast, exact engine for Chắn, the 100-card game of northern Vietnam</description>
  <licenses>
    <license>
      <name>MIT</name>
    </license>
  </licenses>

  <properties>
    <maven.compiler.release>11</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <checkout>${project.basedir}/../..</checkout>
    <native.build>${checkout}/build/java/native</native.build>
    <!-- `make java-test` runs the tests, on the finished jar. -->
    <maven.test.skip>true</maven.test.skip>
  </properties>

  <build>
    <directory>${checkout}/build/java/maven</directory>
    <resources>
      <resource>
        <directory>${native.build}/resources</directory>
      </resource>
      <resource>
        <directory>${checkout}</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>

    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.1.0</version>
        <configuration>
          <executable>cmake</executable>
        </configuration>
        <executions>
          <execution>
            <id>configure</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>-S . -B "${native.build}"</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>build</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>--build "${native.build}" --config Release</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.10.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.3.0</version>
        <configuration>
          <archive>
            <manifestFile>MANIFEST.MF</manifestFile>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
