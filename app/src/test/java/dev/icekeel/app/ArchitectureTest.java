package dev.icekeel.app;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> LAYERS =
      List.of("table", "catalog", "query", "diagnose", "viewers", "app");
  static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.icekeel");

  @Test
  void aModuleUsesOnlyThoseAboveIt() {
    for (int i = 0; i < LAYERS.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(module(LAYERS.get(i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(modules(LAYERS.subList(i + 1, LAYERS.size())))
          .check(CLASSES);
    }
  }

  @Test
  void theSampleModuleStandsApartAndDoesNotShip() {
    noClasses()
        .that()
        .resideInAPackage(module("sample"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(modules(LAYERS))
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAnyPackage(modules(LAYERS))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(module("sample"))
        .check(CLASSES);
  }

  @Test
  void onlyViewersAndAppKnowJavaFx() {
    noClasses()
        .that()
        .resideOutsideOfPackages(module("viewers"), module("app"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx..", "jfx..", "atlantafx..")
        .check(CLASSES);
  }

  @Test
  void onlyQueryKnowsDuckDb() {
    noClasses()
        .that()
        .resideOutsideOfPackage(module("query"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.duckdb..")
        .check(CLASSES);
  }

  @Test
  void onlySampleCanWriteATable() {
    noClasses()
        .that()
        .resideOutsideOfPackage(module("sample"))
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "org\\.apache\\.iceberg\\.(Table|TableOperations|Transaction|PendingUpdate|catalog\\.Catalog|io\\.(FileIO|OutputFile|FileAppender))")
        .check(CLASSES);
  }

  @Test
  void readingATableNeverChangesAFile() {
    noClasses()
        .that()
        .resideInAPackage(module("table"))
        .should()
        .callMethodWhere(
            describe(
                "changes a file",
                (JavaCall<?> call) ->
                    call.getTargetOwner().isEquivalentTo(Files.class)
                        && call.getName()
                            .matches(
                                "(write|delete|create|move|copy|set|newOutput|newBufferedWriter).*")))
        .check(CLASSES);
  }

  @Test
  void oneClassHandsWorkToTheUiThread() {
    assertThat(
            CLASSES.stream()
                .filter(
                    type ->
                        type.getCodeUnitAccessesFromSelf().stream()
                            .anyMatch(
                                access ->
                                    access
                                        .getTarget()
                                        .getFullName()
                                        .startsWith("javafx.application.Platform.runLater"))))
        .hasSize(1);
  }

  @Test
  void everyPackageIsNullChecked() {
    classes()
        .that()
        .resideInAnyPackage(modules(LAYERS))
        .and()
        .haveSimpleName("package-info")
        .should()
        .beAnnotatedWith("org.jspecify.annotations.NullMarked")
        .check(CLASSES);
  }

  private static String module(String name) {
    return "dev.icekeel." + name + "..";
  }

  private static String[] modules(List<String> names) {
    return names.stream().map(ArchitectureTest::module).toArray(String[]::new);
  }
}
