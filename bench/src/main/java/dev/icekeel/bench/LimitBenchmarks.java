package dev.icekeel.bench;

import dev.icekeel.bench.limits.Oversized;
import dev.icekeel.catalog.temporary.TemporaryPath;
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
 * little memory and time. It must name the file and the limit, and answer from the rest or, for a
 * metadata file, offer the version before.
 */
final class LimitBenchmarks {
  private static final String HEAP = "-Xmx256m";
  private static final int SECONDS = 20;

  /** The first snapshot's one row has this id, and the second snapshot's file is replaced. */
  private static final String INTACT = "424242";

  private static final String QUERY = "select sum(id) from t";
  private static final Pattern CRASH =
      Pattern.compile("OutOfMemory|Out of memory|StackOverflow|Exception|\\tat |went wrong");

  /**
   * A file of the table, a command that needs it, and what that prints of the rest of the table.
   */
  private record Role(String name, Path file, List<String> arguments, String rest) {}

  private LimitBenchmarks() {}

  static void run(BenchTables tables, Report report) throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("icekeel-limits");
    try {
      TestTable table =
          TestTable.in(scratch.resolve("t"))
              .schema("id long")
              .create()
              .format(FileFormat.AVRO)
              .append(Row.row(Long.parseLong(INTACT)));
      String firstVersion = table.metadataFile().getFileName().toString();
      String bothSnapshots = QUERY + " at (version => " + table.snapshotId() + "); " + QUERY;
      table.append(Row.row(1));
      List<String> partial = List.of("sql", table.folder().toString(), QUERY, "--partial");
      var metadata = new Role("Metadata file", table.metadataFile(), partial, firstVersion);
      List<Role> avro =
          List.of(
              new Role(
                  "Manifest list",
                  Damage.to(table).manifestList(),
                  List.of("sql", table.folder().toString(), bothSnapshots),
                  INTACT),
              new Role("Manifest", Damage.to(table).manifests().getFirst(), partial, INTACT),
              new Role(
                  "Data file",
                  table.pathOf(table.dataFiles().getLast().location()),
                  partial,
                  INTACT));
      for (Oversized file : Oversized.json()) {
        attempt(metadata, file, scratch, report);
      }
      for (Oversized file : Oversized.avro()) {
        for (Role role : avro) {
          attempt(role, file, scratch, report);
        }
      }
    } finally {
      TemporaryPath.delete(scratch);
    }
  }

  private static void attempt(Role role, Oversized file, Path scratch, Report report)
      throws IOException, InterruptedException {
    Path place = role.file();
    byte[] original = Files.readAllBytes(place);
    Files.write(place, file.bytes().toArray());
    Path log = scratch.resolve("output.txt");
    var builder =
        new ProcessBuilder(Launch.icekeel(role.arguments().toArray(String[]::new)).command())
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
    boolean met = ended && isNamed && output.contains(role.rest()) && !CRASH.matcher(output).find();
    report.row(
        role.name() + ": " + file.name(),
        Report.time(seconds),
        "",
        "",
        "refused within " + SECONDS + " s and " + HEAP + (met ? ": met" : ": **missed**"));
    if (!met) {
      System.err.println(output);
    }
  }
}
