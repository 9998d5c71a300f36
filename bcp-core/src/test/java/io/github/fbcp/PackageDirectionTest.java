package io.github.fbcp;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Packages depend in one direction. */
class PackageDirectionTest {
  private static final String API = "io.github.fbcp";
  private static final String INTERNAL = API + ".internal.";

  /** From the bottom up. Each may use only those before it. */
  private static final List<String> STAGES =
      List.of(
          "failure",
          "type",
          "layout",
          "server",
          "fabric",
          "storage",
          "source",
          "convert",
          "mapping",
          "infer",
          "batch",
          "route",
          "commit",
          "inplace",
          "spread",
          "plan",
          "preview",
          "meter",
          "rejects",
          "transfer",
          "load",
          "writer",
          "job",
          "export",
          "doctor",
          "upkeep",
          "tables");

  private static final JavaClasses CORE =
      new ClassFileImporter()
          .importUrl(Warehouse.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void noPackagesFormACycle() {
    slices().matching(INTERNAL + "(**)").should().beFreeOfCycles().check(CORE);
  }

  @Test
  void theApiShowsNoInternalType() {
    List<JavaMember> shown =
        CORE.stream()
            .filter(type -> type.getPackageName().equals(API))
            .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
            .filter(type -> !type.isEquivalentTo(SpreadLoads.class))
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .toList();

    assertThat(shown)
        .isNotEmpty()
        .filteredOn(
            member ->
                member.getAllInvolvedRawTypes().stream().anyMatch(PackageDirectionTest::isInternal))
        .isEmpty();
  }

  @Test
  void noStageUsesALaterOne() {
    for (int i = 0; i < STAGES.size() - 1; i++) {
      String[] later =
          STAGES.stream().skip(i + 1L).map(stage -> INTERNAL + stage + "..").toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage(INTERNAL + STAGES.get(i) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(later)
          .allowEmptyShould(true)
          .check(CORE);
    }
  }

  @Test
  void internalCodeUsesOnlyPublicTypesThatStandAlone() {
    List<JavaClass> used =
        CORE.stream()
            .filter(type -> type.getPackageName().equals(API))
            .filter(
                type ->
                    type.getDirectDependenciesToSelf().stream()
                        .map(Dependency::getOriginClass)
                        .anyMatch(PackageDirectionTest::isInternal))
            .toList();

    assertThat(used).isNotEmpty();
    assertThat(used)
        .filteredOn(
            type ->
                type.getTransitiveDependenciesFromSelf().stream()
                    .map(Dependency::getTargetClass)
                    .anyMatch(PackageDirectionTest::isInternal))
        .isEmpty();
  }

  private static boolean isInternal(JavaClass type) {
    return type.getName().startsWith(INTERNAL);
  }

  @Test
  void theLibraryKnowsNothingOfTheLocalWarehouseOrTheCommand() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(API + ".local..", API + ".cli..", "picocli..", "org.duckdb..")
        .check(CORE);
  }
}
