package dev.icekeel.bench;

import dev.icekeel.bench.limits.Oversized;
import dev.icekeel.query.engine.TemporaryFolder;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.iceberg.FileFormat;

/**
 * Puts each oversized file in the place of one of a table's files, and runs the real command with
 * little memory and time. It must name the file and the limit, and answer from the rest.
 */
final class LimitBenchmarks {
  private static final String HEAP = "-Xmx256m";
  private static final int SECONDS = 20;

  /** The first snapshot's one row has this id, and the second snapshot's file is replaced. */
  private static final String INTACT = "424242";

  private static final String QUERY = "select sum(id) from t";
  private static final Pattern CRASH =
      Pattern.compile("OutOfMemory|Out of memory|StackOverflow|Exception|\\tat |went wrong");

  private LimitBenchmarks() {}

  static void run(BenchTables tables, Report report) throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("icekeel-limits");
    try {
      TestTable table =
          TestTable.in(scratch.resolve("t"))
              .schema("id long")
              .create()
              .format(FileFormat.AVRO)
              .append(Row.row(Long.parseLong(INTACT)))
              .append(Row.row(1));
      List<String> partial = List.of("sql", table.folder().toString(), QUERY, "--partial");
      List<String> both =
          List.of(
              "sql",
              table.folder().toString(),
              QUERY + " at (version => " + table.snapshotIds().getFirst() + "); " + QUERY);
      for (Oversized file : Oversized.json()) {
        attempt("Metadata file", file, table.metadataFile(), partial, scratch, report);
      }
      for (Oversized file : Oversized.avro()) {
        attempt("Manifest list", file, Damage.to(table).manifestList(), both, scratch, report);
        attempt(
            "Manifest", file, Damage.to(table).manifests().getFirst(), partial, scratch, report);
        attempt(
            "Data file",
            file,
            table.pathOf(table.dataFiles().getLast().location()),
            partial,
            scratch,
            report);
      }
    } finally {
      TemporaryFolder.delete(scratch);
    }
  }

  private static void attempt(
      String role, Oversized file, Path place, List<String> arguments, Path scratch, Report report)
      throws IOException, InterruptedException {
    byte[] original = Files.readAllBytes(place);
    Files.write(place, file.bytes().toArray());
    Path log = scratch.resolve("output.txt");
    var builder =
        new ProcessBuilder(Launch.icekeel(arguments.toArray(String[]::new)).command())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("JAVA_OPTS", HEAP);
    builder.environment().put("ICEKEEL_CONFIG_DIR", scratch.resolve("settings").toString());
    long start = System.nanoTime();
    Process process = builder.start();
    boolean ended = process.waitFor(SECONDS, TimeUnit.SECONDS);
    double seconds = (System.nanoTime() - start) / 1e9;
    process.destroyForcibly().waitFor();
    Files.write(place, original);

    String output = Files.readString(log);
    boolean isNamed =
        Pattern.compile(Pattern.quote(place.getFileName().toString()) + ".*(" + file.says() + ")")
            .matcher(output)
            .find();
    boolean met = ended && isNamed && output.contains(INTACT) && !CRASH.matcher(output).find();
    report.row(
        role + ": " + file.name(),
        Report.time(seconds),
        "",
        "",
        "refused within " + SECONDS + " s and " + HEAP + (met ? ": met" : ": **missed**"));
    if (!met) {
      System.err.println(output);
    }
  }
}
