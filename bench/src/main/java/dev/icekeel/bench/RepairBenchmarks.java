package dev.icekeel.bench;

import dev.icekeel.catalog.temporary.TemporaryPath;
import dev.icekeel.sample.AvroFile;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.MetadataParser;
import dev.icekeel.table.metadata.TableMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Repairs one manifest of the wide table. It is the oldest, which every snapshot lists, so every
 * manifest list is written anew.
 */
final class RepairBenchmarks {
  private RepairBenchmarks() {}

  static void run(BenchTables tables, Report report) throws IOException, InterruptedException {
    Path wide = tables.wide();
    Path scratch = Files.createTempDirectory(tables.root(), "repair");
    try {
      Path broken = brokenCopy(wide, scratch.resolve("table"));
      List<Double> checks = new ArrayList<>();
      List<Double> repairs = new ArrayList<>();
      for (int round = 0; round < Launch.ROUNDS; round++) {
        checks.add(WideBenchmarks.check(wide).run().seconds());
        repairs.add(
            Launch.icekeel(
                    "repair",
                    broken.toString(),
                    "--depth",
                    "metadata",
                    "--output",
                    scratch.resolve("output-" + round).toString())
                .run()
                .seconds());
      }
      report.ratio(
          "wide: `repair` of one manifest, against `check`", median(repairs), median(checks), 2);
    } finally {
      TemporaryPath.delete(scratch);
    }
  }

  /**
   * Links the metadata into a second folder, and there takes the sequence number from an entry of
   * the oldest manifest.
   */
  private static Path brokenCopy(Path table, Path copy) throws IOException {
    Path metadata = Files.createDirectories(copy.resolve("metadata"));
    List<Path> files;
    try (Stream<Path> listed = Files.list(table.resolve("metadata"))) {
      files = listed.toList();
    }
    for (Path file : files) {
      Files.createLink(metadata.resolve(file.getFileName()), file);
    }
    TableMetadata parsed =
        MetadataParser.read(LocalFile.open(BenchTables.newestMetadataFile(table))).orRefuse();
    String firstList =
        FileNames.of(parsed.snapshots().inOrder().getFirst().manifestList().orElseThrow());
    String oldest =
        ManifestList.read(LocalFile.open(metadata.resolve(firstList)))
            .orRefuse()
            .manifests()
            .getFirst()
            .path();
    Path manifest = metadata.resolve(FileNames.of(oldest));
    AvroFile avro = AvroFile.read(manifest);
    // Writing through the link would change the table that other benchmarks use.
    Files.delete(manifest);
    avro.records().getFirst().put("status", 0);
    avro.write(manifest);
    return copy;
  }

  private static double median(List<Double> seconds) {
    return seconds.stream().sorted().toList().get(seconds.size() / 2);
  }
}
