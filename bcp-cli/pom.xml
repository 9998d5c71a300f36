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
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>fbcp</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>io.github.fbcp.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
            <manifestEntries>
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
              <overWriteSnapshots>true</overWriteSnapshots>
              <excludeArtifactIds>mssql-jdbc</excludeArtifactIds>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Java checks a signed jar at every start, and keeps its classes out of a shared archive. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>driver-without-signature</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="driver" value="${com.microsoft.sqlserver:mssql-jdbc:jar}"/>
                <basename property="driver.name" file="${driver}"/>
                <zip destfile="${project.build.directory}/lib/${driver.name}">
                  <zipfileset src="${driver}" excludes="META-INF/*.SF META-INF/*.RSA META-INF/MANIFEST.MF"/>
                </zip>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
