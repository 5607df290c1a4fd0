package dev.icekeel.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each locale gets a JVM of its own, since a constant would keep the locale that it was made in.
 */
class AnyLocaleTest {
  private static final List<String> COMMANDS =
      List.of(
          "show|@sample|--table=LAB.ALL_TYPES|--bounds",
          "sql|@sample|DESCRIBE lab.all_types; FROM lab.all_types LIMIT 9",
          "sql|@sample|--table=SHOP.WISHLISTS|--format=JSON|FROM lab.all_types; SELECT count(*) FROM t",
          "sql|@sample|--table=shop.orders|--at=3 APRIL 2026|SELECT min(placed), sum(ID) FROM t WHERE placed >= '2026-03-01'",
          "sql|@sample|SELECT min(COLUMNS(*)), max(COLUMNS(*)) FROM shop.archive.orders_2025",
          "explain|@sample|--table=shop.orders|placed >= '2026-04-01' AND ID IN (110905)",
          "diff|@sample|--table=shop.returns|#1|main|--rows",
          "history|@sample|--table=broken.missed_delete|ID = 7",
          "check|@sample|--table=broken.wrong_bounds|--depth=FILES",
          "check|@sample|--table=broken.wrong_bounds|--depth=data");

  @ParameterizedTest
  @CsvSource({"tr, TR, '', Pacific/Kiritimati", "ja, JP, JP, Asia/Tokyo"})
  void theAnswersAreTheSame(
      String language, String country, String variant, String zone, @TempDir Path folder)
      throws IOException, InterruptedException {
    Path answers = folder.resolve("answers");
    var java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Duser.language=" + language,
            "-Duser.country=" + country,
            "-Duser.variant=" + variant,
            "-Duser.timezone=" + zone,
            "-Dicekeel.sample=" + System.getProperty("icekeel.sample"),
            AnyLocaleTest.class.getName(),
            answers.toString());
    java.environment()
        .putAll(Map.of("TZ", zone, "CLASSPATH", System.getProperty("java.class.path")));
    Process process = java.redirectErrorStream(true).start();
    String log = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(log).isZero();
    assertThat(Files.readString(answers)).isEqualTo(answers());
  }

  public static void main(String[] arguments) throws IOException {
    Files.writeString(Path.of(arguments[0]), answers());
    System.exit(0);
  }

  private static String answers() {
    return COMMANDS.stream()
        .map(
            line -> {
              Run run = Run.icekeel((Object[]) line.split("\\|"));
              assertThat(run.out()).as(run.err()).isNotEmpty();
              return run.out();
            })
        .collect(Collectors.joining());
  }
}
