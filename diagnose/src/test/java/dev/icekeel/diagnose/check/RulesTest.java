package dev.icekeel.diagnose.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.finding.Severity;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.sample.RandomTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class RulesTest {
  private static final List<RuleCases> CASES =
      List.of(
          new MetadataCases(),
          new ManifestCases(),
          new FileCases(),
          new DeleteCases(),
          new UpkeepCases(),
          new BoundsCases(),
          new StatisticsCases(),
          new RefusalCases(),
          new NestedCases());

  @AutoClose private static final QuerySession SESSION = new QuerySession();

  @TempDir Path folders;

  @TestFactory
  Stream<DynamicTest> eachFaultIsFoundAndNoOtherFileIsBlamed() {
    return CASES.stream()
        .flatMap(cases -> cases.firing.stream())
        .map(
            firing ->
                dynamicTest(
                    firing.rule() + ": " + firing.fault(),
                    () -> {
                      Path folder = Files.createTempDirectory(folders, "t");
                      String blamed = firing.build().apply(folder).toString();
                      Report report = Tables.check(folder, AsOf.NOW, firing.depth());
                      String expected =
                          firing.severity() + " " + firing.rule() + " " + blamed + " ";
                      assertThat(lines(report.findings().stream()))
                          .anyMatch(line -> line.startsWith(expected));
                      assertThat(
                              lines(
                                  report.findings().stream()
                                      .filter(finding -> finding.severity() == Severity.ERROR)))
                          .allMatch(line -> line.startsWith(expected));
                      assertThat(report.notChecked())
                          .noneMatch(skipped -> skipped.why().startsWith(Checker.INTERNAL_FAILURE));
                      assertThat(report.findings())
                          .allMatch(finding -> !finding.repair().advice().isBlank());
                      if (isEvidentToAQuery(firing, blamed)) {
                        assertThat(saidByAQuery(folder))
                            .as("a query's refusal or notices")
                            .isNotEmpty();
                      }
                    }));
  }

  /**
   * A query does not compare files with each other or statistics with rows, nor judge what only a
   * writer needs.
   */
  private static boolean isEvidentToAQuery(RuleCases.Firing firing, String blamed) {
    return firing.severity() == Severity.ERROR
        && firing.depth() != Depth.DATA
        && !blamed.endsWith(".metadata.json")
        && !Set.of("row-id-overlap", "wrong-bounds").contains(firing.rule())
        && !(firing.rule().equals("wrong-footer-statistics") && blamed.endsWith(".orc"));
  }

  private static List<String> saidByAQuery(Path folder) {
    try (Source source = Source.open(SourceSpec.of(folder.toString()), Progress.NONE);
        QueryResult result =
            SESSION.run(
                "FROM t",
                QueryScope.of(source.loadSelected(Progress.NONE).table().now()),
                QueryOptions.DEFAULT.fromStore(),
                Progress.NONE)) {
      result.forEachRow(Progress.NONE, _ -> {});
      return result.notices();
    } catch (Refusal e) {
      return List.of(Refusal.reasonOf(e));
    }
  }

  @TestFactory
  Stream<DynamicTest> whatIsLegalRaisesNoAlarm() {
    return CASES.stream()
        .flatMap(cases -> cases.quiet.stream())
        .map(
            quiet ->
                dynamicTest(
                    quiet.oddity(),
                    () -> {
                      Path folder = Files.createTempDirectory(folders, "t");
                      quiet.build().accept(folder);
                      Report report = Tables.check(folder, AsOf.NOW, Depth.DATA);
                      assertThat(
                              lines(
                                  report.findings().stream()
                                      .filter(finding -> finding.severity() != Severity.ADVICE)))
                          .isEmpty();
                      assertThat(report.notChecked()).isEmpty();
                      assertThat(report.passed()).extracting(Rule::id).containsAll(quiet.rules());
                    }));
  }

  @Test
  void everyRuleHasACaseThatFiresAndOneThatMustNot() {
    List<String> names = Checker.rules().stream().map(Rule::id).toList();
    assertThat(CASES.stream().flatMap(cases -> cases.firing.stream()).map(RuleCases.Firing::rule))
        .hasSameElementsAs(names);
    assertThat(
            CASES.stream()
                .flatMap(cases -> cases.quiet.stream())
                .flatMap(quiet -> quiet.rules().stream()))
        .hasSameElementsAs(names);
  }

  @Test
  void thePageOfRulesListsEachWithItsDepthAndDescription() throws IOException {
    assertThat(
            Files.readAllLines(Path.of("../docs/rules.md")).stream()
                .filter(line -> line.startsWith("| `")))
        .containsExactlyInAnyOrderElementsOf(
            Checker.rules().stream()
                .map(
                    rule ->
                        "| `"
                            + rule.id()
                            + "` | "
                            + rule.depth()
                            + " | "
                            + rule.description()
                            + " |")
                .toList());
  }

  @TestFactory
  Stream<DynamicTest> randomSoundTablesHaveNoError() {
    return LongStream.range(0, Long.getLong("icekeel.seeds", 6))
        .mapToObj(
            seed ->
                dynamicTest(
                    "seed " + seed,
                    () -> {
                      Report report =
                          Tables.check(
                              RandomTable.write(folders.resolve("t" + seed), seed).table(),
                              Depth.DATA);
                      assertThat(
                              lines(
                                  report.findings().stream()
                                      .filter(
                                          finding ->
                                              finding.severity() != Severity.ADVICE
                                                  && !Set.of(
                                                          "dangling-delete",
                                                          "dropped-column-in-use")
                                                      .contains(finding.rule().id()))))
                          .isEmpty();
                      assertThat(report.notChecked()).isEmpty();
                    }));
  }

  private static List<String> lines(Stream<Finding> findings) {
    return findings
        .map(
            finding ->
                finding.severity()
                    + " "
                    + finding.rule().id()
                    + " "
                    + finding.file()
                    + " "
                    + finding.message())
        .toList();
  }
}
